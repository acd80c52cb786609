"""Where the server may post. A browser supplies the address, so only its maker's will do."""

import re

HOSTS = (
    "fcm.googleapis.com",
    "android.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)

_ANY_HOST = "|".join(re.escape(host).replace(r"\*", "[a-z0-9-]{1,63}") for host in HOSTS)
# A pattern and no parser: a slash follows the host at once, so no client can read another into it.
_ENDPOINT = re.compile(rf"https://(?:{_ANY_HOST})/[!-~]{{1,2000}}")
_HOST = re.compile(r"[a-z]+://(?:[^/]*@)?([\w.:\[\]-]{1,100})", re.ASCII)


def is_push_service(endpoint: str) -> bool:
    return bool(_ENDPOINT.fullmatch(endpoint))


def host_of(endpoint: str) -> str:
    """Fit for the log. The rest of an endpoint is a secret."""
    found = _HOST.match(endpoint)
    return found[1] if found else "no host"
