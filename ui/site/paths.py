"""Where each page is, from the root of the site."""

import re


def own_path(asked: str) -> str:
    """To go back to. Anything that could lead off the site becomes the lobby."""
    return asked if re.fullmatch(r"/(?![/\\])[!-~]*", asked) else "/"


def table_path(match_id: str) -> str:
    return f"/t/{match_id}"


def join_path(code: str) -> str:
    return f"/join/{code}"


def tv_path(match_id: str = "") -> str:
    return f"/tv/{match_id}" if match_id else "/tv"


def replay_path(match_id: str) -> str:
    return f"/replay/{match_id}"


def record_path(match_id: str) -> str:
    return f"/record/{match_id}"


def circle_path(circle_id: str, secret: str = "") -> str:
    """With its secret, the link that joins it."""
    return f"/c/{circle_id}" + (f"/{secret}" if secret else "")


def ledger_path(circle_id: str, language: str) -> str:
    return f"/ledger/{circle_id}/{language}"


def rules_path(game: str) -> str:
    return f"/rules/{game}"


def seat_link_path(match_id: str, chair_id: int, secret: str) -> str:
    return f"/seat/{match_id}/{chair_id}/{secret}"


def device_link_path(secret: str) -> str:
    return f"/device/{secret}"


def own_link_path(secret: str) -> str:
    return f"/back/{secret}"


def my_path(person_id: str | None = None) -> str:
    """With an id, for one of the several people at a shared device."""
    return "/me" + (f"?who={person_id}" if person_id else "")


def key_link_path(player_id: str, secret: str) -> str:
    return f"/key/{player_id}/{secret}"


def host_link_path(secret: str) -> str:
    return f"/host-link/{secret}"


HOST_PATH, BACKUP_PATH = "/host", "/host/backup"
CARRY_PATH = "/carry"
SUBSCRIPTION_PATH = "/subscription"
