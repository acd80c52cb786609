"""One row for a match, in each of the lobby's lists."""

from itertools import islice

from markupsafe import Markup

from core.game import Level
from core.live.inbox import Want, wanted_of
from core.matches.match import Chair, Status
from core.matches.summary import Summary, is_unfinished, seats_held, terms_in, unread_by, waits_for
from ui.faces import FACES
from ui.kit.controls import amount, named_amounts
from ui.kit.icons import icon
from ui.kit.language import N_, _, listing, ngettext, ordinal
from ui.kit.markup import Child, flags, tag
from ui.kit.time_ago import ago
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.table.after.resignation import resignation
from ui.table.during.stalling import warning
from ui.table.names import LEVELS, names_in
from ui.table.offers import news_of
from ui.table.players import avatar

_AVATARS = 2
_WANTS = {
    Want.MOVE: N_("Your turn"),
    Want.VERDICT: N_("Your verdict"),
    Want.REMATCH: N_("Rematch"),
    Want.INVITATION: N_("Invitation"),
    Want.AGREEMENT: N_("New settings"),
}


def unfinished_match(visit: Visit, summary: Summary) -> Markup:
    row = _Row(visit, summary)
    if want := wanted_of(summary, row.browser):
        return row.draw(row.latest(), _(_WANTS[want]), mine=True)
    return row.draw(row.latest(), row.hold_up())


def open_table(visit: Visit, summary: Summary) -> Markup:
    row = _Row(visit, summary)
    is_open = len(summary["seats"]) < summary["players"]
    return row.draw("", row.free_seats() if is_open else _("Watch"))


def finished_match(visit: Visit, summary: Summary) -> Markup:
    row = _Row(visit, summary)
    return row.draw(row.resigned() or row.help_given() or row.latest(), row.result())


class _Row:
    def __init__(self, visit: Visit, summary: Summary) -> None:
        self.browser = visit.visitor.browser
        self._href = visit.href(table_path(summary["id"]))
        self._summary, self._face, self._names = summary, FACES[summary["game"]], names_in(summary)
        self._own = seats_held(summary, self.browser)
        self._people = visit.site.lobby.services.people

    def draw(self, line: str, state: str, *, mine: bool = False) -> Markup:
        summary = self._summary
        goes_on = self._face.game.resignation and summary["started"] and summary["players"] > 2
        seats = summary["seats"] if is_unfinished(summary) and not goes_on else ()
        owners = (holder for seat in seats for holder in seat.get("holders", ())[:1])
        if self._own and any(map(self._people.is_deleted, owners)):
            line = _("The host has deleted a player of this match.")
        opponents, game = self._opponents(), self._face.title
        kind = filter(None, [opponents and game, self._face.variant(terms_in(self._summary))])
        about = tag("small", (f"{each} · " for each in kind), ago(self._summary["updated"]))
        return tag(
            "a.entry.match",
            tag("b", self._avatars(), tag("span", opponents or game)),
            tag("span.chip" + flags(mine=mine), state),
            line and tag("small.latest", line),
            self._shared_scores(),
            about,
            tag("span.figures", self._unread(), self._score()),
            href=self._href,
        )

    def latest(self) -> str:
        summary = self._summary
        if summary.get("warned") and waits_for(summary, self.browser):
            return warning()
        if feat := summary["pending"] or summary["figures"]["last"]:
            return self._face.line(feat, self._names)
        return news_of(summary, self.browser, self._face.title)

    def resigned(self) -> str:
        return resignation(self._names, self._summary["scores"], self._summary["winners"])

    def help_given(self) -> str:
        """A result says so if the computer made some of this browser's moves."""
        helped = [seat for seat in self._own if seat in self._summary["played_for"]]
        if helped and len(self._own) > 1:
            names = listing(self._names[seat] for seat in helped)
            return _("The computer played some turns for {names}.", names=names)
        return _("The computer played some of your turns.") if helped else ""

    def hold_up(self) -> str:
        """Why nothing is wanted of this browser."""
        summary = self._summary
        if summary.get("damaged"):
            return _("Damaged")
        if summary["declined"] and not summary["started"]:
            return _("Declined")
        if summary["status"] == Status.SEATING and len(summary["seats"]) < summary["players"]:
            return self.free_seats()
        if summary["started"] and waits_for(summary, self.browser):
            return _("Your turn")  # in the list of those put away
        if summary["started"] and summary["players"] > 2 and summary["awaited"]:
            return _("Waiting for {name}", name=listing(self._names[s] for s in summary["awaited"]))
        return _("Waiting")

    def free_seats(self) -> str:
        free = self._summary["players"] - len(self._summary["seats"])
        return ngettext("{count} free seat", "{count} free seats", free)

    def result(self) -> str:
        scores, winners = self._summary["scores"], self._summary["winners"]
        if len(winners) == len(scores):
            return _("Draw")
        if len(self._own) > 1:
            names = listing(self._names[seat] for seat in winners)
            return ngettext("{names} won", "{names} won", len(winners), names=names)
        (seat,) = self._own
        if seat in winners:
            return _("You won")
        if len(scores) == 2 and not self._face.game.money:
            return _("You lost")
        ahead = sum(
            other in winners or scores[other] > scores[seat] for other in range(len(scores))
        )
        return _("{place} of {count}", place=ordinal(ahead + 1), count=len(scores))

    def _avatars(self) -> Child:
        """Of the first few of the others."""
        chairs = (
            Chair(
                s["chair"],
                s["name"],
                computer=Level(s["computer"]) if s["computer"] else None,
                browsers=tuple(s.get("holders", ())),
            )
            for n, s in enumerate(self._summary["seats"])
            if n not in self._own
        )
        return [avatar(self._people, chair) for chair in islice(chairs, _AVATARS)]

    def _opponents(self) -> str:
        """On a shared tablet everyone is somebody's opponent."""
        hidden = self._own if len(self._own) == 1 else []
        return listing(
            f"{name} ({_(LEVELS[Level(seat['computer'])])})" if seat["computer"] else name
            for n, (seat, name) in enumerate(zip(self._summary["seats"], self._names, strict=True))
            if n not in hidden
        )

    def _score(self) -> Child:
        """Mine first. With money, or several opponents, mine alone."""
        scores, show = self._summary["scores"], self._face.score
        if len(self._own) != 1 or not scores:
            return None
        (seat,) = self._own
        if len(scores) > 2 or self._face.game.money or min(scores) < 0:
            return amount(show(scores[seat]))
        return amount(f"{show(scores[seat])} – {show(scores[1 - seat])}")

    def _shared_scores(self) -> Child:
        if len(self._own) < 2 or not self._summary["scores"]:
            return None
        results = zip(self._names, map(self._face.score, self._summary["scores"]), strict=True)
        return tag("small.latest", named_amounts(results))

    def _unread(self) -> Child:
        if not (count := self._own and unread_by(self._summary, self.browser)):
            return None
        label = ngettext("{count} unread message", "{count} unread messages", count)
        return tag("span.unread", icon("chat"), count, role="img", aria_label=label, title=label)
