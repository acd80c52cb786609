"""What people see: the pages, and the terminal."""

import core  # noqa: F401 - it keeps released import paths working
