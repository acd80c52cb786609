"""The commands with which a host looks after people and their matches."""

from argparse import Namespace
from collections.abc import Callable
from datetime import datetime

from core.export import export, file_name
from core.match import Status
from core.store import key_subject, seat_subject
from core.summary import Summary, is_unfinished
from core.text import tidy
from ui.terminal.office import (
    Office,
    code_of,
    find_match,
    find_player,
    find_seat,
    name_of,
    seats_of,
)
from ui.terminal.screen import Mistake, confirm, count, print_table
from ui.web.address import Address
from ui.web.paths import key_link_path, seat_link_path


def list_players(office: Office, options: Namespace) -> None:
    played = _by_player(office.matches())
    rows = []
    for player in sorted(office.players(), key=lambda player: player.name.casefold()):
        matches = played.get(player.id, [])
        unfinished = sum(map(is_unfinished, matches))
        last = _when(matches[-1]) if matches else "never"
        key = "set" if player.key_hash else "lost"
        rows.append((tidy(player.name), key, len(matches), unfinished, last))
    print_table(("NAME", "KEY", "MATCHES", "UNFINISHED", "LAST PLAYED"), rows)


def list_matches(office: Office, options: Namespace) -> None:
    rows = [(code_of(m), m["game"], m["status"], _when(m), seats_of(m)) for m in office.matches()]
    print_table(("MATCH", "GAME", "STATUS", "LAST CHANGE", "SEATS"), rows)


def reset_key(office: Office, options: Namespace) -> None:
    player, lobby = find_player(office, options.name), _lobby_url(office)
    secret = office.issue_ticket(key_subject(player.id))
    print(f"Send this to {tidy(player.name)} alone. It works once, to choose a new key:")
    print(lobby + key_link_path(player.id, secret))


def seat_link(office: Office, options: Namespace) -> None:
    match = find_match(office.matches(), options.match)
    seat = find_seat(match, options.seat)
    if seat["computer"]:
        raise Mistake("The computer plays that seat.")
    if match["status"] not in (Status.SEATING, Status.PLAYING, Status.OVER):
        raise Mistake(f"That match is {match['status']}.")
    lobby = _lobby_url(office)  # first, since a new ticket cancels the one before
    secret = office.issue_ticket(seat_subject(match["id"], seat["chair"]))
    print(f"Send this to {name_of(seat)} alone. It works once, to put the seat in their browser:")
    print(lobby + seat_link_path(match["id"], seat["chair"], secret))


def delete_player(office: Office, options: Namespace) -> None:
    player = find_player(office, options.name)
    _ask_first(office, options, f"Delete the player {tidy(player.name)}?")
    office.delete_player(player.id)
    print(f"Deleted {tidy(player.name)}. Anyone may now take that name.")
    if played := _by_player(office.matches()).get(player.id):
        print(f"It still appears in these matches: {' '.join(map(code_of, played))}")


def delete_match(office: Office, options: Namespace) -> None:
    match = find_match(office.matches(), options.match)
    described = f"{code_of(match)} ({match['game']}, {match['status']}: {seats_of(match)})"
    _ask_first(office, options, f"Delete the match {described}?")
    office.delete_match(match["id"])
    print(f"Deleted {described}.")


def export_records(office: Office, options: Namespace) -> None:
    matches = office.matches()
    named = [find_match(matches, code) for code in options.matches]
    if unplayed := [code_of(match) for match in named if not match["started"]]:
        raise Mistake(f"{unplayed[0]} has not started, so it has no record.")
    chosen = named or [match for match in matches if match["status"] == Status.OVER]
    options.folder.mkdir(parents=True, exist_ok=True)
    for summary in chosen:
        match = office.match(summary["id"])
        (options.folder / file_name(match)).write_text(export(match), encoding="utf-8")
    print(f"Wrote {count(len(chosen), 'record', 'records')} to {options.folder}.")


def back_up(office: Office, options: Namespace) -> None:
    matches, damaged = office.back_up(options.file, overwrite=options.overwrite)
    print(f"Saved {count(matches, 'match', 'matches')} and the players to {options.file}.")
    for name in damaged:
        print(f"{name} is damaged. It is in the backup as it is, under damaged/.")


def restore(office: Office, options: Namespace) -> None:
    matches, aside = office.restore(options.file, overwrite=options.overwrite)
    print(f"Restored {count(matches, 'match', 'matches')} and the players to {options.data}.")
    if aside:
        print(f"What was there before is in {aside}.")


def _ask_first(office: Office, options: Namespace, question: str) -> None:
    office.require_stopped()
    if not (options.yes or confirm(question)):
        raise Mistake("Nothing was deleted.")


def _by_player(matches: list[Summary]) -> dict[str | None, list[Summary]]:
    played: dict[str | None, list[Summary]] = {}
    for match in matches:
        for seat in match["seats"]:
            played.setdefault(seat["player"], []).append(match)
    return played


def _lobby_url(office: Office) -> str:
    return Address(**office.last_address()).url


def _when(match: Summary) -> str:
    return f"{datetime.fromtimestamp(match['updated']):%Y-%m-%d %H:%M}"


COMMANDS: dict[str, Callable[[Office, Namespace], None]] = {
    "players": list_players,
    "matches": list_matches,
    "reset-key": reset_key,
    "seat-link": seat_link,
    "delete-player": delete_player,
    "delete-match": delete_match,
    "export": export_records,
    "backup": back_up,
    "restore": restore,
}
