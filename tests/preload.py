"""What every test server needs, imported once in the process that forks them."""

from ui.terminal.environment import ignore_other_programs_variables

ignore_other_programs_variables()

import nicegui.ui  # noqa: E402, F401

import storage.folder  # noqa: E402, F401
import ui.faces  # noqa: E402, F401
