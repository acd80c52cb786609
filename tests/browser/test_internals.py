"""The functions of ui/web/internals.py that only NiceGUI's real script can put to the test."""

from urllib.parse import urlsplit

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
