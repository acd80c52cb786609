"""Who is asking."""

from typing import NamedTuple


class Visitor(NamedTuple):
    browser: str
    """The fingerprint of the secret in this browser's cookie."""
    address: str
    agent: str = ""
    """What the browser calls itself."""
