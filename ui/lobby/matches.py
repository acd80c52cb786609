"""One line for a match, in each of the lobby's lists."""

from markupsafe import Markup

from core.game import Level
from core.matches.match import Status
from core.matches.summary import Summary, seats_held, waits_for
from ui.faces import FACES
from ui.kit.controls import amount
from ui.kit.language import _, day, listing, ngettext
from ui.kit.markup import Child, flags, tag
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.table.names import LEVELS, names_in


def unfinished_match(visit: Visit, summary: Summary) -> Markup:
    mine, names = waits_for(summary, visit.visitor.browser), names_in(summary)
    if mine:
        state = _("Your turn")
    elif summary["status"] == Status.SEATING or not summary["awaited"]:
        state = _("Waiting for players")
    else:
        state = _("Waiting for {name}", name=listing(names[seat] for seat in summary["awaited"]))
    last = summary["figures"]["last"]
    line = last and tag("small", FACES[summary["game"]].line(last, names))
    about = tag("small", f"{day(summary['updated'])} · {listing(_with_levels(summary))}"), line
    return _entry(visit, summary, about, state, mine=mine)


def open_table(visit: Visit, summary: Summary) -> Markup:
    free = summary["players"] - len(summary["seats"])
    state = ngettext("{count} free seat", "{count} free seats", free)
    return _entry(visit, summary, tag("small", listing(names_in(summary))), state)


def finished_match(visit: Visit, summary: Summary) -> Markup:
    score, winners = FACES[summary["game"]].score, summary["winners"]
    results = zip(_with_levels(summary), summary["scores"], strict=True)
    about = tag(
        "small", day(summary["updated"]), ([f" · {name} ", amount(score(s))] for name, s in results)
    )
    if len(winners) == summary["players"]:
        state = _("Draw")
    elif set(winners).intersection(seats_held(summary, visit.visitor.browser)):
        state = _("You won")
    else:
        state = _("You lost")
    return _entry(visit, summary, about, state)


def _with_levels(summary: Summary) -> list[str]:
    levels = (seat["computer"] for seat in summary["seats"])
    return [
        f"{name} ({_(LEVELS[Level(level)])})" if level else name
        for name, level in zip(names_in(summary), levels, strict=True)
    ]


def _entry(
    visit: Visit, summary: Summary, about: Child, state: str, *, mine: bool = False
) -> Markup:
    return tag(
        "a.entry",
        tag("span", tag("b", FACES[summary["game"]].title), about),
        tag("span.chip" + flags(mine=mine), state),
        href=visit.href(table_path(summary["id"])),
    )
