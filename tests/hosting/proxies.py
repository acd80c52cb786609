"""The manual's proxy recipes, run on loopback with only names, ports and paths changed."""

import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.server import ROOT, free_port

MANUAL = (ROOT / "docs/hosts/by-hand.md").read_text()
DOMAIN, UPSTREAM, SUB_PATH = "games.example.org", "127.0.0.1:8080", "/sobremesa"

_CADDY = """\
{{
    admin off
    default_bind 127.0.0.1
    http_port {http}
    local_certs
    skip_install_trust
    ocsp_stapling off
"""
_NGINX = """\
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log proxy.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include sobremesa.conf;
}
"""


class Proxy(NamedTuple):
    log: Path
    authority: Path
    """The certificate to trust."""


def flags_for(prefix, port):
    flags = _one(r"^sobremesa setup (--trusted-proxy .*)$", prefix)
    return shlex.split(flags.replace(DOMAIN, f"localhost:{port}"))


def find_program(name):
    program = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{name} is not installed")
    return program


def trusting_any_certificate():
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


@contextmanager
def proxy(name, prefix, folder, port, upstream_port, *, http_port=None, changes=()):
    """`changes` are pairs of a pattern and its replacement, which spoil the recipe."""
    language, set_up = {"caddy": ("caddyfile", _caddy), "nginx": ("nginx", _nginx)}[name]
    recipe = _one(rf"```{language}\n([^`]*)```", prefix)
    for pattern, replacement in changes:
        recipe, found = re.subn(pattern, replacement, recipe)
        assert found, pattern
    recipe = recipe.replace(UPSTREAM, f"127.0.0.1:{upstream_port}")
    arguments, authority = set_up(recipe, folder, port, http_port or free_port())
    log = folder / "proxy.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [find_program(name), *arguments], env={"HOME": str(folder)}, stderr=output
        )
    try:
        assert _comes_up(process, port), log.read_text()
        yield Proxy(log, authority)
    finally:
        process.kill()
        process.wait()


def _one(pattern, prefix):
    found = re.findall(pattern, MANUAL, re.MULTILINE)
    [text] = [text for text in found if (SUB_PATH in text) == bool(prefix)]
    return text


def _caddy(recipe, folder, port, http_port):
    """A Caddyfile has one block of options, so ours go inside the recipe's."""
    options = _CADDY.format(http=http_port)
    recipe = recipe.removeprefix("{\n").replace(DOMAIN, f"localhost:{port}")
    (folder / "Caddyfile").write_text(options + recipe)
    authority = folder / ".local/share/caddy/pki/authorities/local/root.crt"
    return ["run", "--config", folder / "Caddyfile"], authority


def _nginx(recipe, folder, port, http_port):
    self_signed = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
        "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    )
    openssl = [find_program("openssl"), *self_signed.split()]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    for theirs, ours in {
        f"/etc/letsencrypt/live/{DOMAIN}": str(folder),
        f"https://{DOMAIN}": f"https://localhost:{port}",
        DOMAIN: "localhost",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{http_port}",
    }.items():
        recipe = recipe.replace(theirs, ours)
    (folder / "sobremesa.conf").write_text(recipe)
    (folder / "nginx.conf").write_text(_NGINX)
    return ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder / "fullchain.pem"


def _comes_up(process, port):
    """Caddy opens its port before it has a certificate, so this waits for a whole handshake."""
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=30) as plain:
                trusting_any_certificate().wrap_socket(plain, server_hostname="localhost").close()
        except OSError:
            time.sleep(0.02)  # nothing announces an open port, so it has to be asked
        else:
            return True
    return False
