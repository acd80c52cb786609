"""The functions of ui/web/internals.py that only NiceGUI's real script can put to the test."""

from urllib.parse import urlsplit

from tests.server import Server
from ui.web import internals


def test_is_page_socket_lets_in_the_socket_that_nicegui_opens(server, person):
    ana = person("Ana")
    with ana.page.expect_websocket() as opened:
        ana.page.goto(server.url)
    url = urlsplit(opened.value.url)
    assert internals.is_page_socket({"path": url.path, "query_string": url.query.encode()})


def test_is_page_message_lets_through_all_that_nicegui_sends(server, person):
    ana, sent = person("Ana"), []
    # A page that was fetched ahead also introduces itself in a message.
    ana.page.set_extra_http_headers({"Purpose": "prefetch"})
    ana.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    with ana.page.expect_websocket() as opened:
        ana.visit(server.url)
    with opened.value.expect_event("framesent", lambda text: '"event"' in text):
        ana.press("new")
    with opened.value.expect_event("framesent", lambda text: '"ack"' in text):
        ana.page.evaluate("ackedMessageId = -1; ack()")
    assert any('"handshake"' in text for text in sent)
    assert [text for text in sent if not internals.is_page_message(text)] == []


def test_let_pages_load_light_spares_ours_quasar_and_leaves_an_ordinary_page_whole(
    tmp_path, person
):
    ana, fetched = person("Ana"), []
    ana.page.on("request", lambda request: fetched.append(request.url))
    with Server(tmp_path, prelude="import tests.ui.web.probes") as server:
        ana.visit(server.url).press("new")
        libraries = {url.rpartition("/")[2] for url in fetched if "/_nicegui/" in url}
        assert libraries == {
            "vue.esm-browser.prod.js",
            "socket.io.min.js",
            "nicegui.js",
            "region.js",
        }

        ana.visit(f"{server.url}/ordinary").page.get_by_label("Name").fill("Ana")
        ana.find(".q-btn").click()
        for text in ("Hello, Ana", "Seats: 2", "Booked"):
            ana.sees(text)
    assert "Traceback" not in server.output
