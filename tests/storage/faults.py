"""Disks that fail."""

import errno
import os
from contextlib import contextmanager

import pytest

from swtracker.app import opening
from swtracker.storage import files

FULL = OSError(errno.ENOSPC, "No space left on device")
BLOCKED = PermissionError(errno.EACCES, "Access is denied")


@contextmanager
def failing(owner, name, error, times=10**9):
    real, failures = getattr(owner, name), iter(range(times))

    def fail(*args):
        if next(failures, None) is not None:
            raise error
        return real(*args)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, fail)
        patch.setattr(files, "_PAUSES", (0, 0, 0))
        yield


def names(path):
    return [each.name for each in opening.read(path).campaign.state.present]


def full_disk():
    return failing(os, "fsync", FULL)


@contextmanager
def read_only(place):
    """Modes do not bind root, and Windows has none for folders."""
    real = os.access
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "access", lambda path, *how: path != place and real(path, *how))
        yield
