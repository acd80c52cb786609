"""The commands with which a host looks after people and their matches."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from datetime import datetime

from core.basics.person import Person
from core.basics.text import tidy
from core.circles.view import as_anyone
from core.host.naming import CODE_LENGTH, code_of, has_seats_to_give
from core.matches.export import export, file_name
from core.matches.match import Status
from core.matches.summary import Summary, is_unfinished
from core.matches.tallies import owner_of
from core.store import HOST_LINK, Admin, key_subject, seat_subject
from ui.site.address import Address
from ui.site.paths import host_link_path, key_link_path, seat_link_path
from ui.terminal.banner import qr_code
from ui.terminal.lookup import (
    find_match,
    find_owner,
    find_person,
    find_seat,
    name_of,
    seats_of,
)
from ui.terminal.screen import Mistake, complain, confirm, count, print_table


def list_players(admin: Admin, options: Namespace) -> None:
    players = sorted(admin.players(), key=lambda player: player.name.casefold())
    whose: dict[str | None, str] = {each: player.id for player in players for each in player.ids}
    played, unfinished, latest = Counter[str](), Counter[str](), Counter[str]()
    for match in admin.each_match():
        for who in {whose[owner] for owner in map(owner_of, match["seats"]) if owner in whose}:
            played[who] += 1
            unfinished[who] += is_unfinished(match)
            latest[who] = max(latest[who], match["updated"])
    rows = []
    for player in players:
        last = _when(latest[player.id]) if played[player.id] else "never"
        key = "set" if player.key_hash else "lost"
        rows.append((tidy(player.name), key, played[player.id], unfinished[player.id], last))
    print_table(("NAME", "KEY", "MATCHES", "UNFINISHED", "LAST PLAYED"), rows)


def list_matches(admin: Admin, options: Namespace) -> None:
    found = sorted(
        (m["updated"], code_of(m), m["game"], _status(m), seats_of(m)) for m in admin.each_match()
    )
    rows = [(code, game, status, _when(at), seats) for at, code, game, status, seats in found]
    print_table(("MATCH", "GAME", "STATUS", "LAST CHANGE", "SEATS"), rows)


def list_circles(admin: Admin, options: Namespace) -> None:
    people = {holder: person for person in admin.people() for holder in person.ids}
    rows = []
    for circle_id, circle in admin.circles().items():
        if circle is None:
            rows.append((f"{circle_id:.6}", "(damaged)", "", "", "", ""))
            continue
        if not circle.founder:  # only an evening's ledger
            continue
        view = as_anyone(circle, (), people.get)
        founder = tidy(view.founder.name) if view.founder else ""
        owed = sum(max(0, account.balance) for account in view.accounts)
        figures = str(len(view.members)), str(circle.matches), f"{owed / 100:.2f}"
        rows.append((f"{circle_id:.6}", tidy(circle.name), founder, *figures))
    print_table(("CIRCLE", "NAME", "FOUNDER", "MEMBERS", "MATCHES", "EUROS OWED"), rows)


def reset_key(admin: Admin, options: Namespace) -> None:
    person, lobby = _person_named(admin, options), _lobby_url(admin)
    if person not in admin.people() or person.is_deleted:
        raise Mistake("Nobody has that seat now. `sobremesa seat-link` gives it to someone.")
    secret = admin.issue_link(key_subject(person.id))
    does = "to get their matches back" if person.nickname else "to choose a new key"
    print(f"Send this to {tidy(person.name) or 'that player'} alone. It works once, {does}:")
    print(lobby + key_link_path(person.id, secret))


def seat_link(admin: Admin, options: Namespace) -> None:
    match = find_match(admin.each_match(), options.match)
    seat = find_seat(match, options.seat)
    if seat["computer"]:
        raise Mistake("The computer plays that seat.")
    if not has_seats_to_give(match):
        raise Mistake(f"That match is {_status(match)}.")
    lobby = _lobby_url(admin)  # first, since a new link cancels the one before
    secret = admin.issue_link(seat_subject(match["id"], seat["chair"]))
    print(f"Send this to {name_of(seat)} alone. It works once, to put the seat in their browser:")
    print(lobby + seat_link_path(match["id"], seat["chair"], secret))


def host_link(admin: Admin, options: Namespace) -> None:
    if options.revoke:
        admin.revoke_host()
        print("Nobody is the host now, and no link makes anyone the host.")
        return
    lobby = _lobby_url(admin)
    link = lobby + host_link_path(admin.issue_link(HOST_LINK))
    print("Open this on the device where you play. It works once, to make it the host's only one:")
    if sys.stdout.isatty():
        print(*qr_code(link), sep="\n")
    print(link)


def delete_player(admin: Admin, options: Namespace) -> None:
    player = _person_named(admin, options)
    name = tidy(player.name) or "(no name)"
    _ask_first(admin, options, f"Delete the player {name}?")
    admin.delete_player(player.id)
    print(f"Deleted {name}." + ("" if player.nickname else " Anyone may now take that name."))


def delete_match(admin: Admin, options: Namespace) -> None:
    match = find_match(admin.each_match(), options.match)
    described = f"{code_of(match)} ({match['game']}, {_status(match)}: {seats_of(match)})"
    _ask_first(admin, options, f"Delete the match {described}?")
    admin.delete_match(match["id"])
    print(f"Deleted {described}.")


def export_records(admin: Admin, options: Namespace) -> None:
    named = [find_match(admin.each_match(), code) for code in options.matches]
    if unplayed := [code_of(match) for match in named if not match["started"]]:
        raise Mistake(f"{unplayed[0]} has not started, so it has no record.")
    # Nobody can say whether a damaged one had ended, so it is chosen too, and named.
    ended = (m for m in admin.each_match() if _status(m) in (Status.OVER, "damaged"))
    chosen = [match["id"] for match in named or ended]
    options.folder.mkdir(parents=True, exist_ok=True)
    written = 0
    for match_id, match in zip(chosen, admin.sound_matches(chosen), strict=True):
        if match:
            (options.folder / file_name(match)).write_text(export(match), encoding="utf-8")
            written += 1
        else:
            complain(f"The log of {match_id:.{CODE_LENGTH}} is damaged, so it has no record.")
    if named and not written:
        raise Mistake("Nothing was written.")
    print(f"Wrote {count(written, 'record', 'records')} to {options.folder}.")


def back_up(admin: Admin, options: Namespace) -> None:
    matches, damaged = admin.back_up(options.file, overwrite=options.overwrite)
    print(f"Saved {count(matches, 'match', 'matches')} and the players to {options.file}.")
    for name in damaged:
        print(f"{name} is damaged. It is in the backup as it is. See `sobremesa check`.")


def restore(admin: Admin, options: Namespace) -> None:
    matches, aside = admin.restore(options.file, overwrite=options.overwrite)
    print(f"Restored {count(matches, 'match', 'matches')} and the players to {options.data}.")
    if aside:
        print(f"What was there before is in {aside}.")


def _person_named(admin: Admin, options: Namespace) -> Person:
    if options.seat:
        return find_owner(
            admin, find_seat(find_match(admin.each_match(), options.name), options.seat)
        )
    return find_person(admin, options.name)


def _ask_first(admin: Admin, options: Namespace, question: str) -> None:
    admin.require_stopped()
    if not (options.yes or confirm(question)):
        raise Mistake("Nothing was deleted.")


def _status(match: Summary) -> str:
    return "damaged" if match.get("damaged") else match["status"]


def _lobby_url(admin: Admin) -> str:
    return Address(**admin.last_address()).url


def _when(at: int) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"


COMMANDS: dict[str, Callable[[Admin, Namespace], None]] = {
    "players": list_players,
    "matches": list_matches,
    "circles": list_circles,
    "host-link": host_link,
    "reset-key": reset_key,
    "seat-link": seat_link,
    "delete-player": delete_player,
    "delete-match": delete_match,
    "export": export_records,
    "backup": back_up,
    "restore": restore,
}
