"""The data folder: a log for each match, the register of matches, and the players."""

import core  # noqa: F401 - it keeps released import paths working
