"""A request as the server sees it, once any proxy has had its way with it."""

from typing import NamedTuple

ECHO_PATH = "/healthz/mirror"


class Echo(NamedTuple):
    run: str
    """New at each start, so no other server has it."""
    folder: str
    """The id of the data folder that it holds."""
    socket_path: str
    """A websocket beside the pages' own, which says `run` and closes."""
    prefix: str
    secure: bool
    """Whether its cookies are for HTTPS only."""
    cookie: bool
    """Whether the request brought one of ours."""
    mark: str
    """Of that cookie's secret."""
    peer: str
    """Who connected: the proxy, if there is one."""
    trusted: bool
    forwarded_for: list[str]
    forwarded_proto: str
