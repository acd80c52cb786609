"""The terms of a table of Apalabrados: its tiles, its length, its players and its bonus."""

from markupsafe import Markup

from core.apalabrados.settings import BONUS, PLAYERS, SHORT, USUAL_PLAYERS, Settings
from core.apalabrados.tiles import SPANISH_TILES
from core.fields import in_range
from core.matches.match import Terms
from ui.apalabrados import commentary
from ui.apalabrados.languages import LANGUAGE_NAMES, language_name
from ui.kit.controls import choice, field, fold
from ui.kit.language import N_, _, ngettext
from ui.kit.markup import join
from ui.kit.tap import Tap
from ui.table.before.terms_form import players_field

_TRY_WITH = {"ca": N_("Try it with Catalan tiles"), "en": N_("Try it with English tiles")}
SETTING_NAMES = {
    "players": N_("Players"),
    "limit": N_("Length"),
    "tiles": N_("Language of the tiles"),
    "bonus": N_("Bonus for using all seven tiles"),
}


def settings_of(terms: Terms) -> Settings:
    return Settings.read(terms.players, terms.settings)


def fields(terms: Terms) -> Markup:
    settings = settings_of(terms)
    languages = {language: _(name) for language, name in LANGUAGE_NAMES.items()}
    lengths = {"": _("Full: about an hour"), str(SHORT): _("Short: about half an hour")}
    bonus = field(_(SETTING_NAMES["bonus"]), "bonus", settings.bonus, inputmode="numeric")
    return join(
        choice(_(SETTING_NAMES["tiles"]), "tiles", languages, settings.tile_set.language),
        choice(_(SETTING_NAMES["limit"]), "limit", lengths, str(SHORT) if settings.limit else ""),
        players_field(terms.players, PLAYERS),
        fold(_("More"), bonus, unfolded=settings.bonus > 0),
    )


def read(tap: Tap, terms: Terms) -> Terms:
    """What was chosen for a computer at an earlier table does not carry over."""
    bonus = tap.whole("bonus", BONUS) if tap.text("bonus").strip() else 0
    tiles = tap.text("tiles") or settings_of(terms).tile_set.language
    players = tap.whole("players", PLAYERS) if tap.text("players") else terms.players
    limit = {"limit": SHORT} if tap.text("limit") else {}
    return Terms(players, {"bonus": bonus, "tiles": tiles, **limit})


def for_players(terms: Terms, players: int) -> Terms:
    return terms._replace(players=in_range(players, "players", PLAYERS))


def rows(terms: Terms) -> dict[str, str]:
    settings = settings_of(terms)
    return {
        _(SETTING_NAMES["players"]): str(terms.players),
        _(SETTING_NAMES["tiles"]): language_name(settings.tile_set),
        _(SETTING_NAMES["limit"]): _tiles(settings.tiles_in_play),
        _(SETTING_NAMES["bonus"]): commentary.points(settings.bonus),
    }


def brief(terms: Terms) -> str:
    settings = settings_of(terms)
    bonus = [_("bonus {points}", points=commentary.points(settings.bonus))] * bool(settings.bonus)
    return " · ".join([language_name(settings.tile_set), _tiles(settings.tiles_in_play), *bonus])


def variant(terms: Terms) -> str:
    settings = settings_of(terms)
    language = settings.tile_set is not SPANISH_TILES and language_name(settings.tile_set)
    return " · ".join(each for each in (language, bool(settings.limit) and _("Short")) if each)


def size_name(size: str) -> str:
    players, limit = map(int, size.split())
    return (
        _("short, for {count}", count=players) if limit else _("full, for {count}", count=players)
    )


def trial_terms(language: str) -> dict[str, Terms]:
    """The usual tiles are Spanish for everyone, so the reader's own are offered too."""
    if language not in _TRY_WITH:
        return {}
    return {_(_TRY_WITH[language]): Terms(USUAL_PLAYERS, {"tiles": language})}


def _tiles(count: int) -> str:
    return ngettext("{count} tile", "{count} tiles", count)
