"""At a rematch that waits for someone: starting with those who want to play."""

from core.matches import rematches
from ui.kit.controls import button, hint
from ui.kit.language import _, listing
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.table.before.changed_terms import differences
from ui.table.part import Part


class StartWithout(Part):
    def offer(self) -> Child:
        """To anyone who has accepted, since the opener may be the one who has gone home."""
        match, face = self.match, self.page.face
        accepted = not set(self.page.seats).issubset(match.awaited)
        absent = [match.chairs[seat].id for seat in match.awaited]
        count = min(match.terms.players, len(match.chairs) - len(absent) + len(match.queue))
        terms = rematches.laid_for(match.game, match.terms, count, face.for_players)
        if not (accepted and terms):
            return None
        without = listing(self.page.names[seat] for seat in match.awaited)
        label = _("Start without {names}", names=without) if absent else _("Start with those here")
        changes = terms != match.terms and [
            hint(_("For {count} players this changes, and the others accept again:", count=count)),
            differences(face, match.terms, terms),
        ]
        return [button(label, "start_without", " ".join(map(str, absent))), changes]

    def queue(self) -> Child:
        names = [Verbatim(each["name"]) or _("Someone") for each in self.match.queue]
        words = _("Waiting for a seat to come free: {names}.", names=listing(names))
        return bool(names) and tag("p.advice", words, role="status")

    async def on_start_without(self, tap: Tap) -> None:
        absent = tap.numbers(len(tap.value.split())) if tap.value else []
        propose = self.page.face.for_players
        await self.table.do(rematches.start_with_the_willing, self.browser, absent, propose)
