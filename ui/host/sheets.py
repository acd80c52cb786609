"""The dialogs about one match or one person."""

from collections.abc import Sequence

from core.basics.person import Person
from core.matches.summary import SeatSummary, Summary, is_unfinished
from ui.host.rows import about, match_row, rows, state_of, title_of
from ui.kit.controls import Sheet, button, confirmation, hint
from ui.kit.language import _, listing
from ui.kit.markup import Child, tag
from ui.site.device_names import name_of
from ui.site.invite import hand_over, qr_code
from ui.site.visit import Visit
from ui.table.names import names_in


def match_sheet(match: Summary, owners: Sequence[Person | None]) -> Sheet:
    def seat_row(name: str, seat: SeatSummary, owner: Person | None) -> Child:
        person = owner is not None and button(_("This person"), "show_owner", seat["chair"])
        return tag("div.way", tag("h3", name), person)

    seats = map(seat_row, names_in(match), match["seats"], owners)
    delete = tag("div.way", button(_("Delete the match"), "ask_delete_match"))
    return Sheet(title_of(match), [hint(state_of(match)), seats, delete])


def person_sheet(person: Person, matches: Sequence[Summary]) -> Sheet:
    way_back = button(_("A link that brings them back"), "key_link", main=True)
    actions = tag("div.menu", way_back, button(_("Delete this person"), "ask_delete_person"))
    return Sheet(name_of(person), [hint(about(person)), actions, rows(map(match_row, matches))])


def link_sheet(visit: Visit, name: str, does: str, link: str) -> Sheet:
    warning = _("Give it to {name} alone. It works once, and a newer one cancels it.", name=name)
    body = [tag("p", does), tag("p.warning", warning), hand_over(link), qr_code(visit, link)]
    return Sheet(_("A link for {name}", name=name), body)


def further_host_sheet(visit: Visit, link: str) -> Sheet:
    warning = _("It works once, and gives this page to the device that opens it.")
    body = [tag("p.warning", warning), qr_code(visit, link), hand_over(link)]
    return Sheet(_("Make another device the host's"), body)


def deleting_match(match: Summary) -> Sheet:
    consequence = _(
        "The match of {names} goes for everyone, with its chat and its result. "
        "A circle keeps what it has counted. This cannot be undone.",
        names=listing(names_in(match)),
    )
    if "rematch" in match:
        consequence += " " + _("Its rematch keeps the chat that was carried to it.")
    if is_unfinished(match):
        consequence += " " + _("It has not ended yet.")
    question = _("Delete {name}?", name=title_of(match))
    return confirmation(question, consequence, _("Delete the match"), "delete_match")


def deleting_person(person: Person, *, is_host: bool) -> Sheet:
    consequence = _(
        "Their key and devices go, and their seats close. "
        "Past matches and circles keep their results and balance, with no name. "
        "This cannot be undone."
    )
    if is_host:
        consequence += " " + _("This is you: you will lose this page too.")
    question = _("Delete {name}?", name=name_of(person))
    return confirmation(question, consequence, _("Delete this person"), "delete_person")
