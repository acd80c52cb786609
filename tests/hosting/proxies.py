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

import pytest

from tests.server import ROOT

MANUAL = (ROOT / "docs/hosting.md").read_text()
DOMAIN, UPSTREAM, SUB_PATH = "games.example.org", "127.0.0.1:8080", "/sobremesa"

_CADDY = """\
{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    ocsp_stapling off
}
"""
_NGINX = """\
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include sobremesa.conf;
}
"""


def flags_for(prefix, port):
    flags = _one(r"^sobremesa service (--host .*) \\$", prefix)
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
def proxy(name, prefix, folder, port, upstream_port):
    language, set_up = {"caddy": ("caddyfile", _caddy), "nginx": ("nginx", _nginx)}[name]
    recipe = _one(rf"```{language}\n([^`]*)```", prefix)
    arguments = set_up(recipe.replace(UPSTREAM, f"127.0.0.1:{upstream_port}"), folder, port)
    log = folder / "proxy.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [find_program(name), *arguments], env={"HOME": str(folder)}, stderr=output
        )
    try:
        assert _comes_up(process, port), log.read_text()
        yield
    finally:
        process.kill()
        process.wait()


def _one(pattern, prefix):
    found = re.findall(pattern, MANUAL, re.MULTILINE)
    [text] = [text for text in found if (SUB_PATH in text) == bool(prefix)]
    return text


def _caddy(recipe, folder, port):
    (folder / "Caddyfile").write_text(_CADDY + recipe.replace(DOMAIN, f"localhost:{port}"))
    return ["run", "--config", folder / "Caddyfile"]


def _nginx(recipe, folder, port):
    self_signed = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
        "-keyout privkey.pem -out fullchain.pem"
    )
    openssl = [find_program("openssl"), *self_signed.split()]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    recipe = recipe.replace(f"/etc/letsencrypt/live/{DOMAIN}", str(folder))
    recipe = recipe.replace(DOMAIN, "localhost").replace("listen 443", f"listen 127.0.0.1:{port}")
    (folder / "sobremesa.conf").write_text(recipe)
    (folder / "nginx.conf").write_text(_NGINX)
    return ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]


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
