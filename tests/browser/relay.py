"""A bad network between a browser and a server, both on loopback."""

import contextlib
import socket
import threading
import time


class Relay:
    def __init__(self, port, latency=0, *, upgrades="pass"):
        """`latency` is the seconds that it adds to a round trip.

        It can "pass" a request for a websocket, "hold" it unanswered, or "refuse" it.
        """
        self.upgrades = upgrades
        self._port = port
        self._latency = latency
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._to_server, self._to_browser = threading.Event(), threading.Event()
        self._connections = []
        self.resume()
        _in_background(self._accept)

    def stall(self, *, answers_only=False):
        """Bytes wait, and neither end is told."""
        self._to_browser.clear()
        if not answers_only:
            self._to_server.clear()

    def resume(self):
        self._to_server.set()
        self._to_browser.set()

    def lose_connections(self):
        """What was waiting is lost. The server finds out now, and the browser on `resume`."""
        for _, server in self._connections:
            _hang_up(server)
        self._connections = []

    def close(self):
        _hang_up(self._listener)
        self._listener.close()
        self.lose_connections()
        self.resume()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                _in_background(self._join, self._listener.accept()[0])

    def _join(self, browser):
        self._to_server.wait()
        if self.upgrades != "pass" and _asks_for_a_websocket(browser):
            self._keep_out(browser)
            return
        with browser, socket.create_connection(("127.0.0.1", self._port)) as server:
            self._connections.append((browser, server))
            asking = _in_background(self._pump, browser, server, self._to_server)
            self._pump(server, browser, self._to_browser)
            asking.join()

    def _keep_out(self, browser):
        with browser, contextlib.suppress(OSError):
            if self.upgrades == "refuse":
                browser.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            while browser.recv(65536):
                pass

    def _pump(self, source, target, flowing):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and flowing.wait():
                if not any(source in connection for connection in self._connections):
                    break
                time.sleep(self._latency / 2)
                target.sendall(data)
        flowing.wait()
        _hang_up(target)


def _asks_for_a_websocket(connection):
    with contextlib.suppress(OSError):
        return b"transport=websocket" in connection.recv(65536, socket.MSG_PEEK)
    return False


def _in_background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
