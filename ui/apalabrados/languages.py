"""The language of each set of tiles, and where to look its words up."""

from urllib.parse import urlencode

from markupsafe import Markup

from core.apalabrados.tiles import TileSet
from ui.kit.icons import icon
from ui.kit.language import N_, _
from ui.kit.markup import Child, tag

LANGUAGE_NAMES = {"es": N_("Spanish"), "ca": N_("Catalan"), "en": N_("English")}
_PLAYS_IN = {
    "es": N_("The computer plays in Spanish."),
    "ca": N_("The computer plays in Catalan."),
    "en": N_("The computer plays in English."),
}


def language_name(tile_set: TileSet) -> str:
    return _(LANGUAGE_NAMES[tile_set.language])


def plays_in(tile_set: TileSet) -> str:
    return _(_PLAYS_IN[tile_set.language])


def look_up(word: str, tile_set: TileSet, label: Child = None) -> Markup:
    """A search, because tiles have no accents. Without a referrer: that is the table's link."""
    query = urlencode({"search": word.lower()})
    title = _("Look up {word} in Wiktionary", word=word)
    return tag(
        "a.tool.look-up",
        label,
        icon("book"),
        href=f"https://{tile_set.language}.wiktionary.org/w/index.php?{query}",
        target="_blank",
        rel="noreferrer",
        aria_label=title,
        title=title,
    )
