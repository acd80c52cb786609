"""A ledger as CSV: a line for each amount, so that a sum by name gives each balance."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal

from core.circles.history import Item
from core.circles.log import cents_of
from core.circles.view import CircleView
from ui.faces import FACES
from ui.kit.language import N_, SOURCE, _, speaking
from ui.ledger.lines import name_on

_KINDS = {"payment": N_("Payment"), "notebook": N_("Notebook"), "undo": N_("Undone")}
_PIECE = 1 << 15


def spreadsheet(view: CircleView, items: Iterable[Item], language: str) -> Iterator[bytes]:
    """Where the decimal mark is a comma, a spreadsheet expects semicolons between the cells."""
    mark, delimiter = (".", ",") if language == SOURCE else (",", ";")
    with speaking(language):
        headings = [_("Date"), _("Number"), _("What"), _("Name"), _("Amount (€)"), _("Marked by")]
        kinds = {kind: _(words) for kind, words in _KINDS.items()}
        kinds |= {game: face.title for game, face in FACES.items()}
        names = {holder: _as_text(name_on(account)) for holder, account in view.by_holder.items()}
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # or Excel reads the accents in another encoding
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerow(headings)
    for number, (at, entry) in enumerate((item for item in items if cents_of(item.entry)), 1):
        when = f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"
        kind, by = (
            (entry["game"], "") if entry["do"] == "result" else (entry["do"], names[entry["by"]])
        )
        for holder, cents in cents_of(entry).items():
            euros = f"{Decimal(cents) / 100:.2f}".replace(".", mark)
            writer.writerow([when, number, kinds[kind], names[holder], euros, by])
        if text.tell() > _PIECE:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def _as_text(name: str) -> str:
    """Anything that does not begin with a letter could be read as a formula, a number or a date."""
    return str.__str__(name) if name[0].isalpha() else "'" + name
