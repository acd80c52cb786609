"""Entering the balances of an old notebook."""

from collections.abc import Mapping
from functools import partial

from core.circles import ledger
from core.circles.view import Account
from ui.circles.part import CirclePart
from ui.kit.amounts import signed
from ui.kit.controls import Sheet, choice, field, form, hint
from ui.kit.language import _, euros
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.ledger.lines import marked_line, name_on
from ui.ledger.marking import cents_in

_OWES, _OWED = "owes", "owed"
_MUCH = 50_00


class Notebook(CirclePart):
    def on_notebook(self, tap: Tap) -> None:
        self.page.marking.as_holder(self._show_form)

    def on_enter_notebook(self, tap: Tap) -> None:
        view, marking = self.view, self.page.marking
        filled = (a.number for a in view.listed if tap.text(f"amount-{a.number}").strip())
        balances = {number: cents for number in filled if (cents := _balance_in(tap, number))}
        enter = partial(ledger.enter_notebook, balances=balances, seen=view.circle.lines)
        enter(view)  # refuses while the form is still open
        about = self._doubts(balances)
        marking.ask(_("Enter these?"), about, balances, _("Enter them"), partial(marking.do, enter))

    def _show_form(self) -> None:
        self.page.sheet = self._form

    def _form(self) -> Sheet:
        about = _(
            "They are added to the ledger, and must add up to zero. "
            "The founder can add anyone who is missing, under Members."
        )
        body = form("enter_notebook", _("Go on"), hint(about), map(_row, self.view.listed))
        return Sheet(_("Balances from a notebook"), body)

    def _doubts(self, balances: Mapping[int, int]) -> Child:
        view, most = self.view, max(map(abs, balances.values()))
        earlier = view.circle.notebook
        usual = max(map(abs, view.balances.values()))
        return [
            earlier
            and earlier.entry["id"] not in view.circle.undone
            and [
                tag(
                    "p.warning", _("A notebook has already been entered. This one would add to it.")
                ),
                tag("ul.entries.marked", marked_line(view, earlier.entry, earlier.at)),
            ],
            most >= max(_MUCH, 10 * usual)
            and tag(
                "p.warning", _("{amount} is a lot. Is a decimal mark missing?", amount=euros(most))
            ),
        ]


def _balance_in(tap: Tap, number: int) -> int:
    sign, _amount = signed(tap.text(f"amount-{number}"))
    sign = sign or (-1 if tap.text(f"side-{number}") == _OWES else 1)
    return sign * cents_in(tap, f"amount-{number}", least=0)


def _row(account: Account) -> Child:
    """A phone's keypad for amounts has no minus sign."""
    number, sides = account.number, {_OWES: _("owes"), _OWED: _("is owed")}
    box = field(
        "€",
        f"amount-{number}",
        inputmode="decimal",
        autocomplete="off",
        aria_label=f"{name_on(account)} (€)",
    )
    return tag(
        "div.noted",
        choice(name_on(account), f"side-{number}", sides, _OWES),
        box,
        id=f"noted-{number}",
    )
