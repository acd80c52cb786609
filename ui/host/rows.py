"""A match or a person, as a row of a list."""

from collections.abc import Iterable

from markupsafe import Markup

from core.basics.person import Person
from core.basics.tokens import derived_id
from core.host.naming import code_of
from core.matches.match import Status
from core.matches.summary import Summary
from ui.faces import FACES
from ui.kit.controls import button
from ui.kit.language import N_, _, listing, ngettext
from ui.kit.markup import Child, tag
from ui.kit.time_ago import ago
from ui.site.device_names import device_name, name_of
from ui.table.names import names_in

_STATUS: dict[str, str] = {
    Status.SEATING: N_("Not started"),
    Status.PLAYING: N_("In play"),
    Status.OVER: N_("Ended"),
    Status.CANCELLED: N_("Cancelled"),
}


def handle(match: Summary) -> str:
    """Names a match to the page. Its id would open the table."""
    return derived_id(f"host {match['id']}")


def title_of(match: Summary) -> str:
    return f"{FACES[match['game']].title} · {code_of(match)}"


def state_of(match: Summary) -> Child:
    state = _("Damaged") if match.get("damaged") else _(_STATUS[match["status"]])
    return [state, " · ", ago(match["updated"])]


def about(person: Person) -> str:
    key = _("Has no key") if person.nickname else _("Has a key")
    devices = ngettext("{count} device", "{count} devices", len(person.browsers))
    return f"{key} · {devices}"


def match_row(match: Summary, present: Iterable[int] = ()) -> Markup:
    names = names_in(match)
    here = [names[seat] for seat in present]
    lines = [title_of(match), " · ", state_of(match)]
    now = bool(here) and tag("small", _("Here now: {names}", names=listing(here)))
    text = tag("span", tag("b", listing(names)), tag("small", lines), now)
    manage = button(_("Manage"), "show_match", handle(match))
    return tag("li.entry", text, manage)


def person_lines(person: Person, latest: Summary | None) -> Markup:
    """With enough to tell two people of one name apart."""
    devices = listing(dict.fromkeys(device_name(person.device(b).agent) for b in person.browsers))
    match = latest and [
        listing(names_in(latest)),
        " · ",
        title_of(latest),
        " · ",
        ago(latest["updated"]),
    ]
    lines = about(person), devices, match
    return tag("span", tag("b", name_of(person)), (tag("small", line) for line in lines if line))


def person_row(person: Person, latest: Summary | None) -> Markup:
    return tag(
        "li.entry", person_lines(person, latest), button(_("Manage"), "show_person", person.id)
    )


def rows(children: Iterable[Child]) -> Markup:
    return tag("ul.entries", children)
