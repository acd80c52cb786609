"""One line for a match, in each of the lobby's lists."""

from markupsafe import Markup

from core.matches.match import Status
from core.matches.summary import Summary, seats_held, waits_for
from ui.faces import FACES
from ui.kit.language import _, day, listing, ngettext
from ui.kit.markup import flags, tag
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.table.names import names_in


def unfinished_match(visit: Visit, summary: Summary) -> Markup:
    mine, names = waits_for(summary, visit.visitor.browser), names_in(summary)
    if mine:
        state = _("Your turn")
    elif summary["status"] == Status.SEATING or not summary["awaited"]:
        state = _("Waiting for players")
    else:
        state = _("Waiting for {name}", name=listing(names[seat] for seat in summary["awaited"]))
    return _entry(visit, summary, f"{day(summary['updated'])} · {listing(names)}", state, mine=mine)


def open_table(visit: Visit, summary: Summary) -> Markup:
    free = summary["players"] - len(summary["seats"])
    state = ngettext("{count} free seat", "{count} free seats", free)
    return _entry(visit, summary, listing(names_in(summary)), state)


def finished_match(visit: Visit, summary: Summary) -> Markup:
    score, winners = FACES[summary["game"]].score, summary["winners"]
    results = zip(names_in(summary), summary["scores"], strict=True)
    about = " · ".join([day(summary["updated"]), *(f"{name} {score(s)}" for name, s in results)])
    if len(winners) == summary["players"]:
        state = _("Draw")
    elif set(winners).intersection(seats_held(summary, visit.visitor.browser)):
        state = _("You won")
    else:
        state = _("You lost")
    return _entry(visit, summary, about, state)


def _entry(visit: Visit, summary: Summary, about: str, state: str, *, mine: bool = False) -> Markup:
    return tag(
        "a.entry",
        tag("span", tag("b", FACES[summary["game"]].title), tag("small", about)),
        tag("span.chip" + flags(mine=mine), state),
        href=visit.href(table_path(summary["id"])),
    )
