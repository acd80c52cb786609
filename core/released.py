"""What earlier releases offered, kept working under its old paths, names and arguments.

Nothing in the project uses these. They are added from here as modules are imported, so that mypy
refuses them in our own code, and no stub is left in an old place.
"""

import inspect
import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NamedTuple

from core.refusal import Why, require

MOVED = {
    "core.claims": "core.live.claims",
    "core.croupier": "core.live.croupier",
    "core.directory": "core.matches.register",
    "core.export": "core.matches.export",
    "core.holding": "core.matches.admission",
    "core.house": "core.live.services",
    "core.live.watches": "core.watches",
    "core.lobby": "core.live.lobby",
    "core.log": "core.matches.log",
    "core.look_back": "core.live.look_back",
    "core.match": "core.matches.match",
    "core.players": "core.people.players",
    "core.playing": "core.matches.playing",
    "core.record": "core.matches.record",
    "core.seat_links": "core.live.seat_links",
    "core.seating": "core.matches.seating",
    "core.summary": "core.matches.summary",
    "core.table": "core.live.table",
    "core.thinker": "core.live.thinker",
    "core.word_graph": "core.apalabrados.word_graph",
    "storage.office": "storage.admin",
    "ui.apalabrados.desk": "ui.apalabrados.placing",
    "ui.apalabrados.story": "ui.apalabrados.commentary",
    "ui.bolas.story": "ui.bolas.commentary",
    "ui.controls": "ui.kit.controls",
    "ui.face": "ui.table.face",
    "ui.frame": "ui.kit.navigation",
    "ui.icons": "ui.kit.icons",
    "ui.identify": "ui.table.identify",
    "ui.language": "ui.kit.language",
    "ui.markup": "ui.kit.markup",
    "ui.memo": "ui.kit.memo",
    "ui.names": "ui.table.names",
    "ui.opponents": "ui.table.opponents",
    "ui.page": "ui.kit.page",
    "ui.private_links": "ui.people.private_links",
    "ui.refusals": "ui.kit.refusals",
    "ui.table.invite": "ui.site.invite",
    "ui.table.devices": "ui.table.admission",
    "ui.tap": "ui.kit.tap",
    "ui.terminal.office": "ui.terminal.lookup",
    "ui.terms_form": "ui.table.terms_form",
    "ui.web.address": "ui.site.address",
    "ui.web.head": "ui.kit.head",
    "ui.web.paths": "ui.site.paths",
    "ui.web.plain": "ui.web.static_pages",
    "ui.web.protocol": "ui.web.internals",
    "ui.web.site": "ui.site.site",
    "ui.web.visit": "ui.site.visit",
}

NAMES = {
    "core.apalabrados.computer": {"advise": "core.apalabrados.advice:advise"},
    "core.apalabrados.tiles": {
        "ALPHABET": "core.apalabrados.tiles:SPANISH_TILES.alphabet",
        "FULL_BAG": "core.apalabrados.tiles:SPANISH_TILES.bag",
        "VALUES": "core.apalabrados.tiles:SPANISH_TILES.values",
        "fold": "core.released:_fold",
    },
    "core.bolas.settlement": {
        "Payment": "core.payments:Payment",
        "fewest_payments": "core.payments:fewest_payments",
    },
    "core.game": {
        "Library": "core.apalabrados.library:Library",
        "WORD_LIST": "core.apalabrados.library:WORD_LIST",
    },
    "core.live.lobby": {"DAY": "core.live.tables:DAY"},
    "core.live.services": {"House": "core.live.services:Services"},
    "core.live.seat_links": {"revoke": "core.released:_revoke"},
    "core.matches.admission": {
        "admission": "core.matches.admission:admit_entries",
        "judge": "core.released:_judge",
        "restore": "core.released:_restore",
    },
    "core.matches.register": {
        "Directory": "core.matches.register:Register",
        "Standing": "core.released:_Standing",
    },
    "core.store": {"Player": "core.person:Person"},
    "ui.bolas.sums": {
        "balances": "ui.table.debts:balances",
        "payments": "ui.table.debts:payments",
    },
    "storage.admin": {"FolderOffice": "storage.admin:FolderAdmin"},
    "storage.register": {
        "FILE": "storage.contents:REGISTER",
        "MatchRegister": "storage.register:StoredRegister",
        "read_register": "core.released:_read_register",
    },
    "storage.roster": {
        "FILE": "storage.contents:PLAYERS",
        "parse_players": "storage.people_files:parse_players",
        "read_players": "storage.people_files:read_players",
    },
    "storage.word_lists": {
        "EVERYDAY_LETTERS": "storage.words.host_list:EVERYDAY_LETTERS",
        "FAMILIAR_LETTERS": "storage.words.host_list:FAMILIAR_LETTERS",
        "SPANISH": "core.apalabrados.settings:SPANISH",
        "SPANISH_GRAPH": "storage.words.shipped:SPANISH_GRAPH",
        "spell": "storage.words.spelling:spell",
    },
    "ui.apalabrados.placing": {"Desk": "ui.apalabrados.placing:Placing"},
    "ui.table.admission": {"Devices": "ui.table.admission:Admission"},
    "ui.table.face": {"Regions": "ui.kit.regions:Regions"},
    "ui.table.names": {"word_list_name": "ui.apalabrados.word_lists:word_list_name"},
    "ui.table.opponents": {
        "computer_fields": "core.released:_computer_fields",
        "with_word_list": "ui.apalabrados.word_lists:with_word_list",
    },
    "ui.table.sharing": {"SharedDevice": "ui.table.sharing:Sharing"},
    "ui.terminal.lookup": {"Office": "core.store:Admin", "code_of": "core.host.naming:code_of"},
    "ui.web.guards": {"let_idle_pages_sleep": "ui.web.internals:let_idle_pages_sleep"},
}
"""By today's module: each name that it has lost, and where that is now."""

MEMBERS: dict[str, dict[str, Callable[[Any], Any]]] = {
    "core.apalabrados.rules": {"Rejection.turn_number": attrgetter("turns_before")},
    "core.live.lobby": {"Lobby.house": attrgetter("services")},
    "core.live.place": {"Place.house": attrgetter("services")},
    "core.live.table": {"Table.house": attrgetter("services")},
    "core.matches.match": {"Match.word_list": lambda match: match.terms.settings.get("word_list")},
    "ui.apalabrados.placing": {
        "Placing.cursor": attrgetter("attempt.cursor"),
        "Placing.direction": attrgetter("attempt.direction"),
    },
    "ui.table.page": {
        "TablePage.device": attrgetter("sharing"),
        "TablePage.devices": attrgetter("admission"),
    },
    "ui.table.sharing": {
        "Sharing.seats": attrgetter("page.seats"),
        "Sharing.pinned": attrgetter("page.pinned"),
    },
}
"""By today's module: each attribute that a class has lost, and how it is worked out."""

_HOUSE, _OFFICE = {"services": "house"}, {"admin": "office"}
_COMMANDS = "list_players list_matches reset_key seat_link delete_player delete_match"
ARGUMENTS = {
    "core.apalabrados.rules": {"Rejection.__new__": {"turns_before": "turn_number"}},
    "core.live.lobby": {"Lobby.__init__": _HOUSE},
    "core.live.look_back": {"look_back": _HOUSE},
    "core.live.table": {"Table.__init__": _HOUSE},
    "ui.apalabrados.actions": {"Actions.__init__": {"placing": "desk"}},
    "ui.terminal.commands": dict.fromkeys(
        [*_COMMANDS.split(), "export_records", "back_up", "restore"], _OFFICE
    ),
    "ui.terminal.lookup": {"find_player": _OFFICE},
}
"""By today's module: each renamed argument, with the name that it had."""


def _fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text.upper()).replace("N\N{COMBINING TILDE}", "Ñ")
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def _computer_fields(terms: Any, library: Any) -> Any:
    level = resolve_name("ui.table.opponents:level_field")()
    word_list = resolve_name("ui.apalabrados.word_lists:word_list_field")
    return level + word_list(terms, library) if terms.settings.get("word_list") else level


def _read_register(folder: Any) -> Any:
    summaries = resolve_name("storage.register:each_registered")(folder)
    return {str(row): summary for row, summary in enumerate(summaries, 1)}


def _newer_than(self: Any, browser: str) -> Any:
    return self.browsers[self.browsers.index(browser) + 1 :]


def _restore(match: Any, player_id: str, browser: str) -> Any:
    chairs = [chair for chair in match.chairs if chair.player == player_id]
    require(chairs, Why.NO_SEAT_HERE)
    admit = resolve_name("core.matches.admission:admit")
    return [] if browser in chairs[0].browsers else admit(match, chairs[0].id, browser)


def _judge(match: Any, browser: str, chair_id: int, newer: str, *, keep: bool) -> Any:
    chair = match.own_chair(browser, chair_id)
    require(newer in _newer_than(chair, browser) and newer in chair.logged, Why.NOT_ALLOWED)
    return [{"do": "trust" if keep else "revoke", "chair": chair_id, "browser": newer}]


async def _revoke(table: Any, browser: str, chair_id: int, newer: str) -> None:
    async with table.admitting:
        await table.do(_judge, browser, chair_id, newer, keep=False)
        subject = resolve_name("core.store:seat_subject")(table.match.id, chair_id)
        await table.services.tickets.void(subject)


async def _restore_here(self: Any, player_id: str) -> None:
    await self.table.do(_restore, player_id, self.browser)


class _Standing(NamedTuple):
    matches: int
    wins: int
    balance: int


def _standing(self: Any, player_id: str) -> _Standing:
    games = resolve_name("core.games:GAMES")
    keyed = {game: tally for game, tally in self.tallies(player_id).items() if games[game].keyed}
    return _Standing(
        sum(tally["matches"] for tally in keyed.values()),
        sum(tally["wins"] for tally in keyed.values()),
        sum(tally["total"] for game, tally in keyed.items() if games[game].scores_are_cents),
    )


async def _validate(self: Any, visitor: Any, name: str, key: str) -> Any:
    async with self.introduce(visitor, name, key) as (_, remember):
        return await remember()


def _remembered(self: Any, browser: str) -> Any:
    return [person for person in self.people.on(browser) if not person.nickname]


async def _forget(self: Any, browser: str, player_id: str) -> None:
    async with self.people.writing:
        await resolve_name("core.people.recognition:settle")(self.people, [browser])
        for player in _remembered(self, browser):
            if player.id == player_id:
                await self.people.save(player.without_devices(browser))


async def _guest(self: Any, game: Any, tap: Any) -> Any:
    async with self.introduce(game, tap) as (guest, remember):
        if remember:
            await remember()
        return guest


METHODS: dict[str, dict[str, Callable[..., Any]]] = {
    "core.matches.match": {"Chair.newer_than": _newer_than},
    "core.matches.register": {"Register.standing": _standing},
    "core.people.players": {
        "Players.validate": _validate,
        "Players.remembered": _remembered,
        "Players.forget": _forget,
    },
    "ui.table.admission": {"Admission.restore": _restore_here},
    "ui.table.identify": {"Identify.guest": _guest},
}
"""By today's module: each method that a class has lost."""


def _read_handwritten_controls() -> None:
    """A released page could write a control by hand, or pass one through `Markup.format`."""

    def offers_of(markup: str) -> frozenset[str]:
        return frozenset(re.findall(r'data-(?:do|live)="([^"]*)"', markup))

    vars(import_module("ui.kit.page"))["offers_of"] = offers_of


def _show_screens_the_whole_match() -> None:
    """A released screen had the table itself, and the match with its state and events."""
    place = resolve_name("core.live.place:Place")
    viewed = place.match.fget

    class WholeMatch:
        def __init__(self, place: Any) -> None:
            self._match, self._view = place._table.match, viewed(place)

        def __getattr__(self, name: str) -> Any:
            return getattr(self._match if hasattr(self._match, name) else self._view, name)

    place.match = property(WholeMatch)
    place.__getattr__ = lambda self, name: getattr(self._table, name)


ON_IMPORT = {
    "ui.face": (_read_handwritten_controls, _show_screens_the_whole_match),
    "ui.page": (_read_handwritten_controls,),
}
"""By old path: what only a program that still uses it gets back."""


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _Alias())
        changed = any(name in rows for rows in (NAMES, MEMBERS, METHODS, ARGUMENTS))
        spec = PathFinder.find_spec(name, path) if changed else None
        if spec and spec.origin:
            spec.loader = _Restoring(name, spec.origin)
        return spec


class _Alias(Loader):
    """The old path is the very same module, so setting one of its constants still counts."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
        for give_back in ON_IMPORT.get(module.__name__, ()):
            give_back()


class _Restoring(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        names = NAMES.get(self.name, {})

        def lost(name: str) -> Any:
            if name not in names:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(names[name])

        vars(module)["__getattr__"] = lost
        for path, getter in MEMBERS.get(self.name, {}).items():
            setattr(*_place_of(module, path), property(getter))
        for path, method in METHODS.get(self.name, {}).items():
            setattr(*_place_of(module, path), method)
        for path, renamed in ARGUMENTS.get(self.name, {}).items():
            owner, name = _place_of(module, path)
            setattr(owner, name, _also_taking(getattr(owner, name), renamed))


def _place_of(module: ModuleType, path: str) -> tuple[object, str]:
    owner, _, name = path.rpartition(".")
    return getattr(module, owner) if owner else module, name


def _also_taking(function: Callable[..., Any], renamed: dict[str, str]) -> Callable[..., Any]:
    todays = {old: new for new, old in renamed.items()}

    @wraps(function)
    def either_way(*args: Any, **keywords: Any) -> Any:
        return function(*args, **{todays.get(name, name): v for name, v in keywords.items()})

    signature = inspect.signature(function)
    old = [p.replace(name=renamed.get(p.name, p.name)) for p in signature.parameters.values()]
    vars(either_way)["__signature__"] = signature.replace(parameters=old)
    return either_way
