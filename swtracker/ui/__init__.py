"""The window. It holds no rules: it shows the campaign and sends commands."""

import builtins

import PySide6  # noqa: F401

# For `from __feature__ import`, which is not used here, PySide reads the source of every module
# that is imported after it, and keeps it. That would slow start-up and take 14 MB.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
