"""A data folder as a kill would leave it, at every point of some work."""

import os
import shutil
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from tests.safety.rigged import contents


@contextmanager
def every_moment_of(folder):
    """Gives a list, which gains a copy for each state that the folder's files go through."""
    copies, numbers, last = [], count(), {}

    def copying_first(change):
        def watched(*arguments, **keywords):
            nonlocal last
            if (now := contents(folder)) != last:
                copies.append(shutil.copytree(folder, folder.with_name(f"kill-{next(numbers)}")))
                last = now
            return change(*arguments, **keywords)

        return watched

    steps = ("replace", "rename", "unlink", "rmdir", "fsync")
    with patch.multiple(os, **{name: copying_first(getattr(os, name)) for name in steps}):
        yield copies
