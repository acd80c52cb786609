"""The lobby's lists of this browser's own matches, and what can be done from a row."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from core import limits
from core.live.inbox import Want, wanted_of
from core.matches import offers, playing, seating
from core.matches.match import Status
from core.matches.summary import Summary, summarise, terms_in, unread_by
from core.refusal import Why, require
from ui.faces import FACES
from ui.kit.controls import button, buttons, card, fold, link_button, terms_list
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.lobby.matches import finished_match, unfinished_match
from ui.site.page import SitePage
from ui.site.paths import table_path
from ui.table.after.circle import counts_in

_FINISHED_AT_FIRST, _FINISHED_MORE = 5, 25
_AS_OFFERED = 1
"""The revision of an offer whose terms nobody has changed."""


class MyMatches:
    def __init__(self, page: SitePage) -> None:
        self._page = page
        self._visit, self._browser, self._lobby = page.visit, page.browser, page.visit.site.lobby
        self._finished_shown = _FINISHED_AT_FIRST

    def current(self) -> Child:
        matches = self._lobby.declined_of(self._browser) + self._lobby.matches_of(self._browser)
        matches += self._lobby.lost_by(self._browser)
        matches.sort(key=lambda s: not wanted_of(s, self._browser))
        rows = {s["id"]: [unfinished_match(self._visit, s), self.answers(s)] for s in matches}
        return bool(rows) and card(_("My matches"), entries(rows.items()))

    def finished(self) -> Child:
        """One with unread chat is shown even if it is further back."""
        shown, people = self._finished_shown, self._lobby.services.people
        recent = people.finished_of(self._browser, max(shown + 1, limits.RECENT))
        matches = [s for n, s in enumerate(recent) if n < shown or unread_by(s, self._browser)]
        rows = entries((s["id"], finished_match(self._visit, s)) for s in matches)
        more = len(recent) > len(matches) and button(_("Show more"), "more")
        return bool(matches) and card(_("Finished matches"), rows, more)

    def put_away(self) -> Child:
        def row(summary: Summary) -> Child:
            back = button(_("Bring it back"), "bring_back", summary["id"])
            return unfinished_match(self._visit, summary), buttons(back)

        rows = [(s["id"], row(s)) for s in self._lobby.put_away_by(self._browser)]
        return _folded("put-away", _("Put away ({count})", count=len(rows)), rows)

    def stopped(self) -> Child:
        def row(handle: str, name: str) -> Markup:
            allow = button(_("Allow again"), "allow", handle)
            return tag("div.entry", tag("b", Verbatim(name) if name else _("No name")), allow)

        stopped = self._lobby.invitations.stopped_by(self._browser)
        rows = [(handle, row(handle, name)) for handle, name in stopped.items()]
        return _folded("stopped", _("Invitations stopped ({count})", count=len(rows)), rows)

    def on_more(self, tap: Tap) -> None:
        self._finished_shown += _FINISHED_MORE

    async def on_accept(self, tap: Tap) -> None:
        table = await self._lobby.table(tap.value)
        match = table.match
        as_shown = match.circle and match.revision == _AS_OFFERED
        require(as_shown or _needs_no_reading(summarise(match)), Why.TERMS_CHANGED)
        await table.do(seating.agree, self._browser, match.revision)
        self._page.go_to(table_path(match.id))

    async def on_decline(self, tap: Tap) -> None:
        await (await self._lobby.table(tap.value)).do(offers.decline, self._browser)

    async def on_dismiss(self, tap: Tap) -> None:
        await (await self._lobby.table(tap.value)).do(playing.put_away, self._browser)

    async def on_bring_back(self, tap: Tap) -> None:
        await (await self._lobby.table(tap.value)).do(playing.bring_back, self._browser)

    async def on_allow(self, tap: Tap) -> None:
        await self._lobby.invitations.allow(self._browser, tap.value)

    def answers(self, summary: Summary) -> Child:
        match_id = summary["id"]
        if summary["status"] == Status.CANCELLED and not summary.get("damaged"):
            return buttons(button(_("Remove from the list"), "dismiss", match_id))
        if wanted_of(summary, self._browser) not in (Want.INVITATION, Want.REMATCH):
            return None
        # A circle's table shows its terms in the row, so that a guest needs one tap.
        shown = summary.get("revision") == _AS_OFFERED and [
            terms_list(FACES[summary["game"]].term_rows(terms_in(summary))),
            counts_in(self._visit, summary),
        ]
        if shown or _needs_no_reading(summary):
            yes = button(_("Accept"), "accept", match_id, main=True)
        else:
            href = self._visit.href(table_path(match_id))
            yes = link_button(_("See the settings"), href, main=True)
        answers = buttons(button(_("No, thanks"), "decline", match_id), yes)
        return tag("div.offered", shown, answers) if shown else answers


def entries(rows: Iterable[tuple[str, Child]]) -> Markup:
    """Each row has an id, so that it keeps its focus when the list changes round it."""
    return tag("ul.entries", (tag("li", row, id=f"row-{key}") for key, row in rows))


def _folded(name: str, label: str, rows: Sequence[tuple[str, Child]]) -> Child:
    return bool(rows) and tag("section.card.folded", fold(label, entries(rows)), id=name)


def _needs_no_reading(summary: Summary) -> bool:
    """Nobody accepts unusual terms, or a match for money, without having them in front of them."""
    face = FACES[summary["game"]]
    usual = face.term_rows(terms_in(summary)) == face.term_rows(face.default_terms)
    return usual and not (face.game.keyed or face.game.money or "circle" in summary)
