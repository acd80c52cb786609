"""My figures: a card for each game that I have finished against people."""

from collections.abc import Collection, Iterable
from operator import itemgetter

from markupsafe import Markup

from core.basics.person import Person
from core.game import Level
from core.games import GAMES
from core.matches.summary import Summary, has_computer
from core.matches.tallies import HeadToHead, Tally, by_opponent, head_to_head, owner_of
from core.people.people import People
from core.people.standing import opponents_in, tallies_of
from ui.faces import FACES
from ui.kit.controls import amount, card, hint, terms_list
from ui.kit.language import _, cached
from ui.kit.markup import join, tag
from ui.kit.verbatim import Verbatim
from ui.table.game_info import GameInfo
from ui.table.names import LEVELS, names_in

_OPPONENTS_SHOWN = 20


def standing_cards(people: People, person: Person) -> Markup:
    tallies = tallies_of(people, person)
    cards = [
        _game(face, tally, person, opponents_in(tally, people, person))
        for game, face in FACES.items()
        if (tally := tallies.get(game))
    ]
    if not cards:
        return card(_("My results"), hint(_("Finish a match against someone to see them here.")))
    return join(cards, hint(_("Only finished matches between people count.")))


def computer_cards(matches: Iterable[Summary], ids: Collection[str]) -> Markup:
    """My record against each computer, for each game."""
    records: dict[str, list[tuple[str, HeadToHead]]] = {}
    for summary in filter(has_computer, matches):
        seats, names = summary["seats"], names_in(summary)
        ranks = [(n in summary["winners"], score) for n, score in enumerate(summary["scores"])]
        for me in [n for n, seat in enumerate(seats) if owner_of(seat) in ids][:1]:
            for n, level in ((n, s["computer"]) for n, s in enumerate(seats) if s["computer"]):
                name = f"{names[n]} ({_(LEVELS[Level(level)])})"
                record = head_to_head(name, ranks[me], ranks[n])
                records.setdefault(GAMES[summary["game"]].family, []).append((name, record))
    tables = [
        [
            tag("h3", FACES[game].title),
            _head_to_head(list(by_opponent(sorted(each, key=itemgetter(0))).values())),
        ]
        for game, each in records.items()
    ]
    return join(bool(tables) and card(_("Against the computer"), tables))


def _game(face: GameInfo, tally: Tally, person: Person, opponents: list[HeadToHead]) -> Markup:
    shown = opponents[:_OPPONENTS_SHOWN]
    more = len(opponents) > len(shown) and hint(_("These are the people you play most."))
    return card(face.title, figures_of(face, tally, person.name, shown), more)


def figures_of(face: GameInfo, tally: Tally, name: str, opponents: list[HeadToHead]) -> Markup:
    figures = {
        _("Matches"): str(tally["matches"]),
        _("Wins"): str(tally["wins"]),
    }
    for size, scores in tally["scores"].items():
        of = f" ({face.size_name(size)})" if size else ""
        figures[_("Average score") + of] = face.score(round(scores["total"] / scores["matches"]))
        figures[_("Best score") + of] = face.score(scores["best"])
    if face.game.money:
        figures[_("Winnings")] = face.score(tally["total"])
    best = (feat := tally["best_feat"]) and face.best_line(feat, _name(name))
    return join(
        terms_list({label: amount(figure) for label, figure in figures.items()}),
        best and tag("p", best),
        bool(opponents) and _head_to_head(opponents),
    )


def _head_to_head(opponents: list[HeadToHead]) -> Markup:
    headings = _("Against"), _("Wins"), _("Draws"), _("Losses")
    return tag(
        "table.head-to-head",
        tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings))),
        tag("tbody", (_row(r["name"], r["won"], r["drawn"], r["lost"]) for r in opponents)),
    )


@cached(1024)
def _row(name: str, *counts: int) -> Markup:
    return tag("tr", tag("th", _name(name), scope="row"), (tag("td", count) for count in counts))


def _name(name: str) -> str:
    return Verbatim(name) if name else _("Someone")
