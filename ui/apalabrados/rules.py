"""The rules of Apalabrados for a newcomer."""

from markupsafe import Markup

from core.apalabrados.tiles import SPANISH_TILES, TILE_SETS, TileSet
from ui.apalabrados.board import PREMIUMS, letters
from ui.apalabrados.languages import language_name
from ui.apalabrados.moves import counted
from ui.kit.controls import fold
from ui.kit.language import _, ngettext
from ui.kit.markup import join, tag


def rules() -> Markup:
    steps = (
        _(
            "Place tiles in one row or column, with no gaps. The first word covers the star; "
            "every later one touches a tile on the board."
        ),
        _(
            "There is no dictionary: your opponent accepts the word or rejects it. "
            "A rejection costs nothing, and you try again."
        ),
        _("Every new word scores, across and down. Then you draw back up to seven tiles."),
        _("Instead of a word you may exchange tiles, or pass."),
    )
    legend = (
        tag("li", tag(f"i.{css}", _(label)), _(name)) for css, label, name in PREMIUMS.values()
    )
    premiums = _(
        "A coloured square counts only in the turn that covers it. The star is a double word, "
        "and every match has a different board."
    )
    end = _(
        "The match ends when the bag is empty and everyone passes, one after the other. "
        "The highest score wins. Whoever resigns loses. "
        "With three or four, the next player judges each word."
    )
    placing = _(
        "Drag a tile, or tap it and then a square. Or tap a square first, again to go down, "
        "and then tap or type the letters."
    )
    compounds = _(
        "Whoever opens the table chooses their language. Accents do not count. "
        "In Catalan, L·L, NY and QU are one tile each: type l.l, ny or qu."
    )
    example = _("With the C on a double letter and the last A on the star:")
    return join(
        tag("ol", (tag("li", step) for step in steps)),
        tag("ul.legend", legend),
        tag("p", premiums),
        tag("p", end),
        tag("h2", _("An example")),
        tag("p.sample", letters("CASA", SPANISH_TILES)),
        tag("p", example, " ", tag("b", "(6+1+1+1) × 2 = 18")),
        tag("h2", _("Placing tiles")),
        tag("p", placing),
        tag("h2", _("The tiles")),
        tag("p", compounds),
        map(_tile_set, TILE_SETS.values()),
    )


def _tile_set(tile_set: TileSet) -> Markup:
    count = ngettext("{count} tile", "{count} tiles", len(tile_set.bag))
    return fold(f"{language_name(tile_set)}: {count}", counted(tile_set.bag, tile_set))
