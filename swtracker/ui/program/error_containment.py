"""Keeping errors from leaving the methods that Qt calls, such as `paintEvent`.

PySide holds such an error until Python is next reached. Meanwhile it skips every other such method
and drops a reference to it that it does not own, so a fault in painting soon crashes the program.
"""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject, QSize

from swtracker.storage import error_log

_ONE_WORD = ("event", "paint", "data", "flags")
"""Qt's other methods are told from ours by their capitals."""


def contain_errors() -> None:
    """In every class there is, and in those of the modules that are yet to be imported."""
    classes: list[type] = [QObject]
    for each in classes:
        classes += each.__subclasses__()
        _guard_class(each)

    def subclassed(made: type[QObject]) -> None:
        super(QObject, made).__init_subclass__()
        _guard_class(made)

    QObject.__init_subclass__ = classmethod(subclassed)  # type: ignore[method-assign,assignment]


def _guard_class(made: type) -> None:
    if made.__module__.startswith("swtracker."):
        for name, method in list(vars(made).items()):
            if isinstance(method, FunctionType) and (name in _ONE_WORD or not name.islower()):
                setattr(made, name, _guarded(method))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    answer = method.__annotations__.get("return")

    @functools.wraps(method)
    def guarded(*args: Any, **options: Any) -> Any:
        try:
            return method(*args, **options)
        except Exception as error:
            error_log.report(error)
            return answer() if answer in (bool, int, QSize) else None

    return guarded
