"""The matches and payments behind a figure, and undoing a payment."""

from collections.abc import Callable, Iterable
from functools import partial

from markupsafe import Markup

from core.circles import ledger, members
from core.circles.entries import MergeEntry, MoneyEntry, ResultEntry
from core.circles.history import Item
from core.circles.view import Account, CircleView
from core.refusal import Refusal, Why
from ui.circles.part import CirclePart, name_on
from ui.faces import FACES
from ui.kit.controls import amount, button, confirmation, hint, named_amounts
from ui.kit.language import _, euros, signed_euros
from ui.kit.markup import Child, flags, tag
from ui.kit.tap import Tap
from ui.kit.time_ago import ago
from ui.site.paths import table_path
from ui.table.after.resignation import resignation

_AT_A_TIME, _MOST = 20, 500


class History(CirclePart):
    _wanted: Callable[[Item], bool]
    _undoing: MoneyEntry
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
        return [self.entries(self._items[: self._shown], self._account), more]

    def entries(self, items: Iterable[Item], account: Account | None = None) -> Markup:
        return tag("ul.entries.history", (self._line(item, account) for item in items))

    async def on_further_back(self, tap: Tap) -> None:
        self._shown = min(_MOST, 2 * self._shown)
        await self._read()

    def on_ask_undo(self, tap: Tap) -> None:
        at_hand = [each.entry for each in self._items]
        at_hand += (each.entry for each in self.view.circle.marked)
        entry = next((each for each in at_hand if each["id"] == tap.value), None)
        if entry is None or not (entry["do"] == "payment" or entry["do"] == "notebook"):
            raise Refusal(Why.LEDGER_MOVED_ON)
        self._undoing, what = entry, words_for(self.view, entry)
        self.page.sheet = partial(confirmation, _("Undo this?"), what, _("Undo"), "undo")

    async def on_undo(self, tap: Tap) -> None:
        await self.do(ledger.undo, self._undoing)

    async def on_unmerge(self, tap: Tap) -> None:
        await self.do(members.unmerge, tap.value)

    async def _read(self) -> None:
        latest = await self.lobby.circles.latest(self.page.circle_id, self._wanted, self._shown + 1)
        self._items = tuple(latest)

    def _line(self, item: Item, account: Account | None) -> Markup:
        entry = item.entry
        figure = account and tag("b", amount(signed_euros(item.cents_for(account))))
        if entry["do"] == "result":
            return tag("li", self._match(entry, figure))
        view = self.view
        by = _("marked by {name}", name=name_on(view.by_holder[entry["by"]]))
        if entry["do"] == "merge" or entry["do"] == "unmerge":
            return self._merge(entry, tag("small", ago(item.at), " · ", by))
        undone = entry["do"] != "undo" and entry["id"] in view.circle.undone
        words = tag("span" + flags(undone=undone), words_for(view, entry))
        undo = ledger.may_undo(view, entry) and button(_("Undo"), "ask_undo", entry["id"])
        about = tag("span", words, tag("small", ago(item.at), " · ", by))
        return tag("li", tag("div.entry", about, figure, undo))

    def _merge(self, entry: MergeEntry, when: Markup) -> Markup:
        view, stands = self.view, entry["id"] in self.view.circle.merged
        name = name_on(view.by_holder[entry["into"]])
        if entry["do"] == "merge":
            words = tag(
                "span" + flags(undone=not stands), _("Two rows of {name} were joined", name=name)
            )
        else:
            words = tag("span", _("The rows of {name} were parted again", name=name))
        undo = stands and view.founder.is_mine and button(_("Undo"), "unmerge", entry["id"])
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


def words_for(view: CircleView, entry: MoneyEntry) -> str:
    named = [(name_on(view.by_holder[holder]), cents) for holder, cents in entry["cents"].items()]
    if entry["do"] == "payment":
        (payer, paid), (payee, _taken) = named
        return _("{payer} paid {payee} {amount}", payer=payer, payee=payee, amount=euros(paid))
    each = ", ".join(f"{name} {signed_euros(cents)}" for name, cents in named)
    if entry["do"] == "undo":
        return _("Undone: {balances}", balances=each)
    return _("From the notebook: {balances}", balances=each)
