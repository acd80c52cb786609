"""An invitation or a rematch in words, the same at the table, in the lobby and in the look back."""

from core.matches.match import Status
from core.matches.summary import Summary, seats_held, waits_for
from ui.kit.language import _, listing, ngettext
from ui.kit.verbatim import Verbatim
from ui.table.names import Names, names_in


def news_of(summary: Summary, browser: str, game: str) -> str:
    """Where an offer stands, for a summary from `People`. Nothing, once it is played."""
    if summary["started"] or not (offer := summary["offer"]):
        return ""
    seats, names = summary["seats"], names_in(summary)
    by_chair = {seat["chair"]: name for seat, name in zip(seats, names, strict=True)}
    rematch, is_open = offer["kind"] == "rematch", summary["status"] == Status.SEATING
    if is_open and waits_for(summary, browser):
        if not rematch:
            return _("{name} invites you to {game}", name=by_chair[offer["chair"]], game=game)
        people = (n for n, seat in enumerate(seats) if not seat["computer"])
        return wanting_a_rematch([names[n] for n in people if n not in summary["awaited"]])
    if declined := summary["declined"]:
        gone = [by_chair.get(each["chair"], Verbatim(each["name"])) for each in declined]
        return declining(gone, rematch=rematch)
    if is_open and summary["awaited"] and seats_held(summary, browser):
        return awaiting([names[seat] for seat in summary["awaited"]], rematch=rematch)
    return ""


def wanting_a_rematch(names: Names) -> str:
    return ngettext(
        "{names} wants a rematch.", "{names} want a rematch.", len(names), names=listing(names)
    )


def awaiting(names: Names, *, rematch: bool) -> str:
    if rematch:
        return _("A rematch is offered to {names}.", names=listing(names))
    return ngettext("{names} is invited.", "{names} are invited.", len(names), names=listing(names))


def declining(names: Names, *, rematch: bool) -> str:
    if rematch:
        return ngettext(
            "{names} has declined the rematch.",
            "{names} have declined the rematch.",
            len(names),
            names=listing(names),
        )
    return ngettext(
        "{names} has declined the invitation.",
        "{names} have declined the invitation.",
        len(names),
        names=listing(names),
    )
