"""Friends outside the house, through Tailscale Funnel."""

import json
import shutil
from functools import partial
from typing import Any

from ui.terminal.check_public import FUNNEL_NAMES
from ui.terminal.install.system import Step, as_root, run
from ui.terminal.screen import Mistake
from ui.terminal.settings import Values

_INSTALL = "curl -fsSL https://tailscale.com/install.sh | sh"


def is_on(settings: Values) -> bool:
    return bool(settings.get("public_url", "").endswith(FUNNEL_NAMES))


def sign_in() -> None:
    """Before any step, since the name is known only then."""
    if not shutil.which("tailscale"):
        raise Mistake(f"Install Tailscale first, and run this again: {_INSTALL}")
    if not is_signed_in():
        print("Sign in to Tailscale, at the link that follows.")
        as_root("tailscale", "up", aloud=True)


def is_signed_in() -> bool:
    return bool(shutil.which("tailscale") and _answer("status")["BackendState"] == "Running")


def public_url() -> str:
    return f"https://{_answer('status')['Self']['DNSName'].rstrip('.')}"


def opening(port: int, port_before: int | None) -> Step:
    """A funnel that the host opened to another program is left alone."""
    served = _answer("funnel", "status") if is_signed_in() else {}
    is_taken = "443" in served.get("TCP", ()) and f":{port_before or port}" not in str(
        served.get("Web")
    )
    if is_taken:
        raise Mistake("Tailscale serves something else on port 443. See `tailscale funnel status`.")
    undo = partial(_open, port_before) if port_before else _close
    return Step("Open the funnel", partial(_open, port), undo)


def closing(port: int) -> Step:
    return Step("Close the funnel", _close, partial(_open, port))


def _open(port: int) -> None:
    as_root("tailscale", "funnel", "--bg", str(port), aloud=True)


def _close() -> None:
    if "443" in _answer("funnel", "status").get("TCP", ()):
        as_root("tailscale", "funnel", "--https=443", "off")


def _answer(*question: str) -> dict[str, Any]:
    return json.loads(run("tailscale", *question, "--json")) or {}
