"""How deep parsed JSON goes."""

import gc
from typing import Any


def deeper(content: Any, most: int) -> bool:
    """Whether parsed JSON, with no other kind of object in it, has more levels than that."""
    level = [content]
    for _ in range(most):
        # What the lists and dicts hold, many times faster than a loop would gather it.
        level = gc.get_referents(*level)
    return any(isinstance(each, dict | list) for each in level)
