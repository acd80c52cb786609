"""The agreement: its form, and how it reads to those asked to accept it."""

from markupsafe import Markup

from core.bolas import agreement as bounds
from core.bolas.agreement import CATEGORIES, MODELS, Agreement, Closure
from core.bolas.game import BOLAS
from core.fields import Json, in_range
from core.matches.match import Terms
from core.refusal import Why, require
from ui.bolas.stakes import unit_of
from ui.kit.controls import choice, field, fold, hint, terms_list
from ui.kit.language import N_, _, decimal, euros
from ui.kit.markup import join, tag
from ui.kit.tap import Tap
from ui.table.before.terms_form import players_field

REFERENCE = Terms(bounds.REFERENCE_PLAYERS, BOLAS.settings(bounds.REFERENCE_PLAYERS, {}))
SETTING_NAMES = {
    "players": N_("Players"),
    "highest": N_("Highest number"),
    "copies": N_("Balls of each number"),
    "hands": N_("Hands"),
    "ante": N_("Ante"),
    "pass": N_("A pass"),
    "point": N_("A point"),
}
_STAKES = {"ante": bounds.STAKE, "pass": bounds.STAKE, "point": bounds.POINT}
_CLOSURES = {
    Closure.OTHERS: N_("When nobody else can follow"),
    Closure.EVERYONE: N_("When nobody at all can follow (house variant)"),
}
_CUSTOM = "other"
_UNDER_MORE = "highest", "copies", "closure", "hands"


def for_players(terms: Terms, players: int) -> Terms:
    """Two players can never pass under the usual cierre, so they are offered the other.

    A model with too few balls for so many gives way to the reference one.
    """
    in_range(players, "players", bounds.PLAYERS)
    settings = dict(terms.settings)
    if settings["hands"] == terms.players:
        settings["hands"] = players
    if (players == 2) != (terms.players == 2):
        settings["closure"] = Closure.EVERYONE if players == 2 else Closure.OTHERS
    if settings["highest"] * settings["copies"] < bounds.FEWEST_BALLS_EACH * players:
        settings["highest"], settings["copies"] = MODELS[bounds.REFERENCE_MODEL]
    return Terms(players, settings, terms.clock)


def fields(terms: Terms) -> Markup:
    settings = terms.settings
    closures = {closure.value: _(text) for closure, text in _CLOSURES.items()}
    clocks = {"": _("No limit")} | {str(seconds): f"{seconds} s" for seconds in BOLAS.clocks}
    hands = None if settings["hands"] == terms.players else settings["hands"]
    usual = for_players(REFERENCE, terms.players)
    unusual = terms.clock or any(settings[name] != usual.settings[name] for name in _UNDER_MORE)
    more = (
        _model_fields(settings),
        choice(_("Cierre: a hand ends"), "closure", closures, settings["closure"]),
        field(
            _("Hands"), "hands", hands, inputmode="numeric", placeholder=_("One for each player")
        ),
        choice(_("Time for a turn"), "clock", clocks, str(terms.clock or "")),
    )
    return join(
        tag("div", not settings.get("chips") and _category_fields(settings)),
        players_field(terms.players, bounds.PLAYERS),
        fold(_("More"), more, unfolded=bool(unusual)),
    )


def read(tap: Tap, terms: Terms) -> Terms:
    players = tap.whole("players", bounds.PLAYERS)
    model, category = tap.text("model"), tap.text("category")
    models = {str(balls): numbers for balls, numbers in MODELS.items()}
    require(model in (*models, _CUSTOM), Why.BAD_SETTING, setting="model")
    chips = terms.settings.get("chips")
    require(chips or category in (*CATEGORIES, _CUSTOM), Why.BAD_SETTING, setting="category")
    highest, copies = models.get(model) or (
        tap.whole("highest", bounds.HIGHEST),
        tap.whole("copies", bounds.COPIES),
    )
    settings = {
        "highest": highest,
        "copies": copies,
        "hands": tap.whole("hands", bounds.HANDS) if tap.text("hands").strip() else players,
        "closure": tap.text("closure"),
    }
    for name, allowed in () if chips else _STAKES.items():
        settings[name] = CATEGORIES.get(category) or tap.cents(name, allowed)
    clock = tap.whole("clock", range(max(BOLAS.clocks) + 1)) if tap.text("clock") else None
    return Terms(players, settings, clock)


def rows(terms: Terms) -> dict[str, str]:
    agreed = Agreement.read(terms.players, terms.settings)
    balls = _(
        "{balls}: numbers 1 to {highest}, {copies} of each",
        balls=len(agreed.balls),
        highest=agreed.highest,
        copies=agreed.copies,
    )
    spare = len(agreed.balls) % agreed.players
    stakes = {
        _(SETTING_NAMES[name]): unit_of(agreed).plain(terms.settings[name]) for name in _STAKES
    }
    if len(set(stakes.values())) == 1:
        alike = _alike(agreed)
        if (category := _category(terms.settings)) != _CUSTOM:
            alike = _("Category {letter}: {stakes}", letter=category, stakes=alike)
        stakes = {_("Stakes"): alike}
    return {
        _("Players"): str(agreed.players),
        _("Balls"): balls,
        **({_("Not dealt"): str(spare)} if spare else {}),
        _("Hands"): str(agreed.hands),
        **stakes,
        "Cierre": _(_CLOSURES[agreed.closure]),
        _("Time for a turn"): f"{terms.clock} s" if terms.clock else _("No limit"),
    }


def brief(terms: Terms) -> str:
    agreed = Agreement.read(terms.players, terms.settings)
    if agreed.chips:
        return _("With chips: nobody owes anything")
    if agreed.ante == agreed.pass_cost == agreed.point:
        return _alike(agreed)
    return " · ".join(f"{_(SETTING_NAMES[name])} {euros(terms.settings[name])}" for name in _STAKES)


def describe(terms: Terms) -> Markup:
    agreed = Agreement.read(terms.players, terms.settings)
    losing = _(
        "Whoever loses a hand pays for the points on the balls that they still hold: "
        "a 3 costs {amount}.",
        amount=unit_of(agreed).plain(3 * agreed.point),
    )
    tally = not agreed.chips and _("Money is only a tally. No payment goes through this site.")
    return join(terms_list(rows(terms)), hint(losing, " ", tally))


def _alike(agreed: Agreement) -> str:
    return _("{amount} the ante, a pass and a point", amount=unit_of(agreed).plain(agreed.ante))


def _category(settings: Json) -> str:
    stakes = {settings[name] for name in _STAKES}
    return next((name for name, cents in CATEGORIES.items() if stakes == {cents}), _CUSTOM)


def _model_fields(settings: Json) -> Markup:
    numbers = settings["highest"], settings["copies"]
    chosen = next((str(balls) for balls, model in MODELS.items() if model == numbers), _CUSTOM)
    models = {str(balls): str(balls) for balls in MODELS} | {_CUSTOM: _("Other")}
    custom = (
        field(_(SETTING_NAMES[name]), name, settings[name], inputmode="numeric")
        for name in ("highest", "copies")
    )
    picker = choice(_("Balls"), "model", models, chosen)
    return tag("div.with-other", picker, tag("div.other", custom))


def _category_fields(settings: Json) -> Markup:
    categories = {name: euros(cents) for name, cents in CATEGORIES.items()}
    label = _("The ante, a pass and a point each cost")
    custom = (
        field(
            f"{_(SETTING_NAMES[name])} (€)",
            name,
            decimal(settings[name] / 100, "0.00"),
            inputmode="decimal",
        )
        for name in _STAKES
    )
    picker = choice(label, "category", categories | {_CUSTOM: _("Other")}, _category(settings))
    return tag("div.with-other", picker, tag("div.other", custom))
