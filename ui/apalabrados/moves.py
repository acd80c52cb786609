"""The list of moves, and of the tiles that have not been seen."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from markupsafe import Markup

from core.apalabrados.rules import Rejection, Turn
from core.apalabrados.tiles import TileSet
from core.apalabrados.view import View
from ui.apalabrados.board import letters
from ui.apalabrados.commentary import main_word
from ui.kit.controls import hint
from ui.kit.language import _, cached, listing
from ui.kit.markup import join, tag
from ui.kit.verbatim import Verbatim
from ui.table.names import Names


def move_list(
    turns: Sequence[Turn], rejections: Sequence[Rejection], names: Names, most: int
) -> Markup:
    """The latest first. A tap on a word shows it on the board."""
    rows = [(word.turns_before, _rejected(names[word.seat], word)) for word in rejections[-most:]]
    for number, turn in enumerate(turns[-most:], max(0, len(turns) - most)):
        rows.append((number, _turn(number, names[turn.seat], turn)))
    latest = [row for _number, row in sorted(rows, key=itemgetter(0))][: -most - 1 : -1]
    return tag("ol.move-list", latest) if latest else hint(_("No moves yet."))


def unseen_tiles(view: View) -> Markup:
    about = hint(_("Any of these may be in the bag, or on another player's rack."))
    return join(about, counted(view.unseen, view.tile_set))


def counted(tiles: str, tile_set: TileSet) -> Markup:
    counts = Counter(tiles).items()
    return tag("ul.unseen", (tag("li", letters(letter, tile_set), f"×{n}") for letter, n in counts))


def _turn(number: int, name: str, turn: Turn) -> Markup:
    if turn.play:
        return _word(number, name, main_word(turn.play), turn.play.points)
    did = _("Exchanged {count}", count=turn.exchanged) if turn.exchanged else _("Passed")
    return _no_word(name, did)


def _rejected(name: str, rejection: Rejection) -> Markup:
    return _no_word(
        name,
        _(
            "{word}: rejected",
            word=listing(
                Verbatim(each)
                for each in rejection.unknown or [word.text for word in rejection.play.words]
            ),
        ),
    )


@cached(512)
def _word(number: int, name: str, word: str, points: int) -> Markup:
    row = tag("span", name), tag("b", word), tag("i", points)
    return tag("li", tag("button", row, data_do="show_move", data_value=number), data_value=number)


def _no_word(name: str, did: str) -> Markup:
    return tag("li", tag("p", tag("span", name), tag("em", did)))
