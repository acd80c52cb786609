"""The little of Socket.IO that our pages speak.

The libraries underneath trust their input, and answer anything else with a traceback in the
server's log or a page that is never freed. So nothing else is let through to them.
"""

import re
from typing import Any
from urllib.parse import parse_qsl

from nicegui import json
from starlette.types import Scope

SOCKET_PATH = "/_nicegui_ws/"

_SIGNALS = ("1", "3", "40", "41")  # close, pong, join and leave
_MESSAGE = re.compile(r"42[0-9]{0,9}(\[.*)", re.DOTALL)
_NAME = re.compile(r"[0-9a-zA-Z-]{1,64}")
_COUNT = re.compile(r"[0-9]{1,9}")


def is_page_socket(scope: Scope) -> bool:
    fields = parse_qsl(scope["query_string"].decode("latin-1"))
    query = dict(fields)
    return (
        scope["path"] == f"{SOCKET_PATH}socket.io/"
        and scope["query_string"].isascii()
        and len(query) == len(fields)
        and (query.get("EIO"), query.get("transport")) == ("4", "websocket")
        and query.keys().isdisjoint(("sid", "j"))
        and _introduces_a_page(query)
    )


def is_page_message(text: str | None) -> bool:
    if text in _SIGNALS:
        return True
    found = _MESSAGE.fullmatch(text or "")
    try:
        match found and json.loads(found[1]):
            case ["event", {"client_id": str(), "id": 0, "listener_id": int(), "args": [tap]}]:
                return isinstance(tap, str) and isinstance(json.loads(tap), dict)
            case ["ack", {"client_id": str(), "next_message_id": int()}]:
                return True
            case ["handshake", dict(fields)]:  # from a page that the browser fetched ahead
                return _introduces_a_page(fields)
    except (ValueError, RecursionError):
        pass
    return False


def _introduces_a_page(fields: dict[str, Any]) -> bool:
    names = [fields.get(key) for key in ("client_id", "tab_id", "document_id")]
    names.append(fields.get("old_tab_id") or "none")
    named = all(isinstance(name, str) and _NAME.fullmatch(name) for name in names)
    return named and bool(_COUNT.fullmatch(str(fields.get("next_message_id"))))
