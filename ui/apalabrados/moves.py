"""The list of moves, and of the tiles that have not been seen."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from core.apalabrados.rules import Turn
from core.apalabrados.view import View
from ui.apalabrados.board import letters
from ui.controls import hint
from ui.face import Names
from ui.language import _, cached
from ui.markup import join, tag


def move_list(turns: Sequence[Turn], names: Names, most: int) -> Markup:
    """The latest first. A tap on a word shows it on the board."""
    rows = [
        _word(number, names[turn.seat], turn.play.words[0].text, turn.play.points)
        if turn.play
        else _no_word(names[turn.seat], turn.exchanged)
        for number, turn in list(enumerate(turns))[: -most - 1 : -1]
    ]
    return tag("ol.move-list", rows) if rows else hint(_("No moves yet."))


def unseen_tiles(view: View) -> Markup:
    counts = Counter(view.unseen)
    return join(
        hint(_("These are in the bag, or on another player's rack.")),
        tag("ul.unseen", (tag("li", letters(letter), f"×{n}") for letter, n in counts.items())),
    )


@cached(512)
def _word(number: int, name: str, word: str, points: int) -> Markup:
    row = tag("span", name), tag("b", word), tag("i", points)
    return tag("li", tag("button", row, data_do="show_move", data_value=number))


def _no_word(name: str, exchanged: int) -> Markup:
    did = _("Exchanged {count}", count=exchanged) if exchanged else _("Passed")
    return tag("li", tag("p", tag("span", name), tag("em", did)))
