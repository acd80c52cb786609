"""What both of a big screen's pages have."""

from markupsafe import Markup

from ui.kit.controls import local_button
from ui.kit.language import _


def sound_button() -> Markup:
    """A browser is silent until something has been pressed. It then goes."""
    return local_button(_("Turn sound on"), "wake_sound", autofocus=True)
