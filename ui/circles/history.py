"""The matches and payments behind a figure."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from core.circles import members
from core.circles.entries import MergeEntry, ResultEntry
from core.circles.history import Item
from core.circles.log import with_entries
from core.circles.view import Account
from ui.circles.part import CirclePart
from ui.faces import FACES
from ui.kit.controls import amount, button, hint, named_amounts
from ui.kit.language import _, signed_euros
from ui.kit.markup import Child, flags, tag
from ui.kit.tap import Tap
from ui.kit.time_ago import ago
from ui.ledger.lines import marked_line, name_on
from ui.site.paths import table_path
from ui.table.after.resignation import resignation

_AT_A_TIME, _MOST = 20, 500


class History(CirclePart):
    _wanted: Callable[[Item], bool]
    _items: tuple[Item, ...] = ()

    async def show(self, wanted: Callable[[Item], bool], account: Account | None = None) -> None:
        """With an account, each line says what it did to that balance."""
        self._wanted, self._account, self._shown = wanted, account, _AT_A_TIME
        await self._read()

    def draw(self) -> Child:
        if not self._items:
            return hint(_("Nothing yet."))
        if len(self._items) <= self._shown:
            more = None
        elif self._shown < _MOST:
            more = button(_("Show more"), "further_back")
        else:
            more = hint(_("The earlier ones are in the ledger's CSV."))
        lines = (self._line(item, self._account) for item in self._items[: self._shown])
        return [tag("ul.entries.marked", lines), more]

    async def on_further_back(self, tap: Tap) -> None:
        self._shown = min(_MOST, 2 * self._shown)
        await self._read()

    def on_ask_unmerge(self, tap: Tap) -> None:
        view, marking = self.view, self.page.marking
        undo = partial(members.unmerge, merge_id=tap.value)
        parted = self.lobby.circles.as_anyone(with_entries(view.circle, undo(view)), "")
        merge = view.circle.merged[tap.value]
        rows = (parted.by_holder[holder] for holder in (merge["holder"], merge["into"]))
        two = named_amounts((name_on(each), signed_euros(each.balance)) for each in rows)
        about = tag("p", _("They will be two rows again:"), " ", two)
        marking.as_holder(
            partial(marking.ask, _("Undo this?"), about, {}, _("Undo"), partial(marking.do, undo))
        )

    async def _read(self) -> None:
        def wanted(item: Item) -> bool:
            """An undoing shows on the line that it undid."""
            return item.entry["do"] != "undo" and self._wanted(item)

        latest = await self.lobby.circles.latest(self.page.circle_id, wanted, self._shown + 1)
        self._items = tuple(latest)
        self.page.marking.older = {
            entry["id"]: entry
            for _at, entry in latest
            if entry["do"] == "payment" or entry["do"] == "notebook"
        }

    def _line(self, item: Item, account: Account | None) -> Markup:
        entry = item.entry
        figure = account and tag("b", amount(signed_euros(item.cents_for(account))))
        if entry["do"] == "result":
            return tag("li", self._match(entry, figure))
        if entry["do"] == "merge" or entry["do"] == "unmerge":
            by = _("marked by {name}", name=name_on(self.view.by_holder[entry["by"]]))
            return self._merge(entry, tag("small", ago(item.at), " · ", by))
        return marked_line(self.view, entry, item.at, figure)

    def _merge(self, entry: MergeEntry, when: Markup) -> Markup:
        view, stands = self.view, entry["id"] in self.view.circle.merged
        name = name_on(view.by_holder[entry["into"]])
        if entry["do"] == "merge":
            words = tag(
                "span" + flags(undone=not stands), _("Two rows of {name} were joined", name=name)
            )
        else:
            words = tag("span", _("The rows of {name} were parted again", name=name))
        undo = stands and view.i_am_founder and button(_("Undo"), "ask_unmerge", entry["id"])
        return tag("li", tag("div.entry", tag("span", words, when), undo))

    def _match(self, result: ResultEntry, figure: Child) -> Markup:
        """It keeps its line if the host deletes it, since it was played."""
        face, accounts = FACES[result["game"]], self.view.by_holder
        ranked = sorted(result["finishers"], key=lambda each: -each["score"])
        scores = named_amounts(
            (name_on(accounts[each["holder"]]), face.score(each["score"])) for each in ranked
        )
        resigned = resignation(
            [name_on(accounts[each["holder"]]) for each in ranked],
            [each["score"] for each in ranked],
            [n for n, each in enumerate(ranked) if each["won"]],
        )
        when = tag("small", ago(result["ended"]), " · ", face.title, resigned and f" · {resigned}")
        about = tag("span", tag("span", scores), when)
        return tag("a.entry", about, figure, href=self.visit.href(table_path(result["id"])))
