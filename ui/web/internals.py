"""Where the server's code leans on what NiceGUI, Socket.IO and Engine.IO do not document.

Each function is for safety or for the light first page, and has a test named after it in
tests/ui/web/test_internals.py. pyproject.toml bounds the libraries' versions.
"""

import contextlib
import re
from collections.abc import Callable
from html import escape
from types import SimpleNamespace
from typing import Any
from urllib.parse import parse_qsl

from nicegui import Client, client, core, helpers, json, run
from nicegui.server import Server
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import Scope

from ui.kit.page import LIGHT

# What a page says. The libraries trust their input, and answer anything else with a traceback in
# the server's log or a page that is never freed.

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
            case [
                "event",
                {"client_id": str(), "id": int(), "listener_id": int(), "args": [*args]},
            ]:
                return all(map(_is_argument, args))
            case ["javascript_response", {"client_id": str(), "request_id": str()}]:
                return True
            case ["ack", {"client_id": str(), "next_message_id": int()}]:
                return True
            case ["handshake", dict(fields)]:  # from a page that the browser fetched ahead
                return _introduces_a_page(fields)
    except (ValueError, RecursionError):
        pass
    return False


def _is_argument(argument: object) -> bool:
    """Raises `ValueError` for text that is not JSON."""
    if isinstance(argument, str):
        json.loads(argument)
    return isinstance(argument, str | None)


def _introduces_a_page(fields: dict[str, Any]) -> bool:
    names = [fields.get(key) for key in ("client_id", "tab_id", "document_id")]
    names.append(fields.get("old_tab_id") or "none")
    named = all(isinstance(name, str) and _NAME.fullmatch(name) for name in names)
    return named and bool(_COUNT.fullmatch(str(fields.get("next_message_id"))))


def limit_messages(size: int) -> None:
    """NiceGUI has no setting for it. A page is told the limit as it connects."""
    core.sio.eio.max_http_buffer_size = size


def ignore_unknown_listeners() -> None:
    """An event for a listener that its page does not have would put a traceback in the log."""
    deliver = core.sio.handlers["/"]["event"]

    def deliver_if_heard(socket_id: str, event: dict[str, Any]) -> None:
        with contextlib.suppress(KeyError):
            deliver(socket_id, event)

    core.sio.on("event", deliver_if_heard)


# Requests and pages.


def forwarded_prefix(request: Request) -> str:
    """The sub-path behind a proxy. Our links must agree with NiceGUI's, so it is read their way."""
    return helpers.get_forwarded_prefix(request)


def is_live_page(response_headers: Headers) -> bool:
    """Only such a response holds memory and needs a seat's cookie."""
    return "x-nicegui-content" in response_headers


def has_ever_connected(page: Client) -> bool:
    """This tells a phone that is asleep from a crawler, which `has_socket_connection` does not."""
    return page.environ is not None


def drop_page(page: Client) -> None:
    """Its countdown would hold it in memory, and then fail to delete it a second time."""
    for countdown in page._delete_tasks.values():
        countdown.cancel()
    page.delete()


# NiceGUI's own template, less Quasar, the fonts and DOMPurify. Its script expects the two popups,
# and every client's elements begin with three of Quasar's.
_LIGHT_PAGE = """<!doctype html>
<html lang="{html_lang}"><head>
<meta charset="utf-8"><title>{title}</title><meta name="viewport" content="{viewport}">
<script type="importmap">{{"imports": {{"vue": "{static}/vue.esm-browser.prod.js"}}}}</script>
{preloads}
<script defer fetchpriority="high" src="{static}/socket.io.min.js"></script>
<script defer fetchpriority="high" src="{static}/nicegui.js"></script>
{head_html}
</head><body>
{body_html}
<div id="app" hidden></div>
<div id="popup" aria-hidden="true" hidden></div><div id="too_long_message_popup" hidden></div>
<script type="module">
import * as Vue from "vue";
globalThis.Vue = Vue;
const app = createApp(JSON.parse(String.raw`{elements}`), {{
  version: "{version}", prefix: "{prefix}", query: {socket_io_js_query_params},
  extraHeaders: {socket_io_js_extra_headers}, transports: {socket_io_js_transports},
}});
for (const name of ["q-layout", "q-page-container", "q-page"]) {{
  app.component(name, {{ render() {{ return Vue.h("div", this.$slots.default()); }} }});
}}
{js_imports}
app.mount("#app");
</script>
</body></html>"""


def let_pages_load_light() -> None:
    """NiceGUI has one template for all. A page that has not opted in still gets that."""
    templates = client.templates

    def respond(request: Request, name: str, context: dict[str, Any], **options: Any) -> Response:
        if LIGHT not in request.scope:
            return templates.TemplateResponse(request, name, context, **options)
        page = Client.instances[context["socket_io_js_query_params"]["client_id"]]
        page._head_html = page._body_html = ""  # or it would hold all this for as long as it lives
        urls = context["js_imports_urls"]
        ours = {
            "html_lang": request.scope[LIGHT],
            "title": escape(context["title"]),
            "static": "{prefix}/_nicegui/{version}/static".format_map(context),
            "preloads": "".join(f'<link rel="modulepreload" href="{url}">' for url in urls),
        }
        return HTMLResponse(_LIGHT_PAGE.format_map(context | ours), **options)

    vars(client)["templates"] = SimpleNamespace(TemplateResponse=respond)


# The process.


def before_shutdown(callback: Callable[[], None]) -> None:
    """`app.on_shutdown` is too late for a request that waits: Uvicorn has cancelled it, loudly."""
    shut_down = Server.shutdown

    async def call_and_shut_down(server: Server, sockets: Any = None) -> None:
        callback()
        await shut_down(server, sockets)

    Server.shutdown = call_and_shut_down  # type: ignore[assignment,method-assign]


def start_no_process_pool() -> None:
    """Nothing uses it, and it costs a second process and files outside the data folder."""
    run.setup = lambda: None
