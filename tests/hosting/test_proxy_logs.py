from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection

import pytest

from tests.hosting.proxies import SUB_PATH, proxy, trusting_any_certificate
from tests.server import free_port

SECRET = "f8r76ymuk5v26w4m7v3x3hs28mmux9nz"
LOGGING_AS_USUAL = {"caddy": [("request>uri", "nothing")], "nginx": [("error_log .*", "")]}


def status_of(connection, path):
    with closing(connection):
        connection.request("GET", path)
        return connection.getresponse().status


def log_with_the_server_down(name, prefix, folder, changes=()):
    port, http_port, down, link = free_port(), free_port(), free_port(), f"{prefix}/device/{SECRET}"
    with proxy(name, prefix, folder, port, down, http_port=http_port, changes=changes) as running:
        secure = HTTPSConnection("localhost", port, context=trusting_any_certificate())
        assert status_of(secure, link) == 502
        assert status_of(HTTPConnection("localhost", http_port), link) in (301, 308)
    return running.log.read_text()


@pytest.mark.parametrize("prefix", ["", SUB_PATH])
@pytest.mark.parametrize("name", ["caddy", "nginx"])
def test_no_recipe_logs_a_private_link(name, prefix, tmp_path):
    assert SECRET not in log_with_the_server_down(name, prefix, tmp_path)


@pytest.mark.parametrize("name", ["caddy", "nginx"])
def test_left_to_itself_each_proxy_would(name, tmp_path):
    assert SECRET in log_with_the_server_down(name, "", tmp_path, LOGGING_AS_USUAL[name])


@pytest.mark.parametrize("prefix", ["", SUB_PATH])
def test_nginx_lets_certbot_renew(prefix, tmp_path):
    challenge, http_port = ".well-known/acme-challenge/token", free_port()
    (tmp_path / challenge).parent.mkdir(parents=True)
    (tmp_path / challenge).touch()
    changes = [("/var/www/html", str(tmp_path))]
    with proxy("nginx", prefix, tmp_path, free_port(), 1, http_port=http_port, changes=changes):
        assert status_of(HTTPConnection("localhost", http_port), f"/{challenge}") == 200
