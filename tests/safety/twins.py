"""Pairs of matches that look the same from Biel's seat, but differ in all that he may not know."""

import contextlib
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from itertools import count
from random import Random

from core.apalabrados.events import place_event
from core.apalabrados.game import APALABRADOS
from core.apalabrados.tiles import SPANISH_TILES
from core.bolas.game import BOLAS
from core.matches.record import Record, RecordError
from tests.placements import free_line

ANA, BIEL, CAI = 0, 1, 2


def apalabrados_twins():
    """Ana exchanges other tiles, and draws the rest in another order."""
    rng = Random(1)
    record = _played(APALABRADOS, ("Ana", "Biel"), {}, _word_or_verdict, rng)
    return record, _mutated(record, _swap_tiles, rng)


def bolas_twins(hands):
    """In the last hand Ana holds other balls, and another is left undealt."""
    settings = {"highest": 10, "copies": 4, "hands": hands}
    for rng in map(Random, count()):
        record = _played(BOLAS, ("Ana", "Biel", "Cai"), settings, _ball, rng)
        twin = _mutated(record, _swap_balls, rng)
        one, other = _last_deal(record.events), _last_deal(twin.events)
        if one[ANA] != other[ANA] and _undealt(one) != _undealt(other):
            return record, twin
    raise AssertionError


def _played(game, names, settings, choose, rng):
    settings = game.settings(len(names), settings)
    state, events = game.start(len(names), settings), []
    while not game.outcome(state).over:
        event = game.chance(state, rng) or game.forced(state)
        events.append(event or choose(state, game.turn(state), rng))
        state = game.apply(state, events[-1])
    return Record(game, names, settings, tuple(events))


def _ball(state, seat, rng):
    return {"type": "play", "seat": seat, "ball": rng.choice(BOLAS.view(state, seat).playable)}


def _word_or_verdict(state, seat, rng):
    if state.pending:
        return {"type": "accept" if state.rejections else "reject", "seat": seat}
    if not state.turns:
        return {"type": "exchange", "seat": seat, "letters": state.racks[seat]}
    if not state.bag:
        return {"type": "pass", "seat": seat}
    squares = free_line(set(state.board), 4, rng)
    return place_event(seat, dict(zip(squares, rng.sample(state.racks[seat], 4), strict=False)))


def _mutated(record, mutate, rng):
    """Many small changes, each kept if the match can still be played as it was."""
    for _ in range(100):
        events = deepcopy(record.events)
        mutate(events, rng)
        with contextlib.suppress(RecordError):
            replace(record, events=events).outcome()
            record = replace(record, events=events)
    return record


def _swap_tiles(events, rng):
    first, exchange, *draws = (e for e in events if "letters" in e and e["seat"] == ANA)
    if rng.random() < 0.3:
        first["letters"] = exchange["letters"] = first["letters"][1:] + rng.choice(
            SPANISH_TILES.alphabet
        )
        return
    at = rng.randrange(len(draws) - 1)
    early, late = (rng.sample(d["letters"], len(d["letters"])) for d in draws[at : at + 2])
    early[0], late[0] = late[0], early[0]
    draws[at]["letters"], draws[at + 1]["letters"] = "".join(early), "".join(late)


def _swap_balls(events, rng):
    hands = _last_deal(events)
    one, other = rng.sample([hands[ANA], hands[CAI], _undealt(hands)], 2)
    one.append(other.pop(rng.randrange(len(other))))
    other.append(one.pop(rng.randrange(len(one))))
    one.sort()
    other.sort()


def _last_deal(events):
    return [event for event in events if event["type"] == "deal"][-1]["hands"]


def _undealt(hands):
    dealt = Counter(ball for hand in hands for ball in hand)
    return list((Counter(list(range(1, 11)) * 4) - dealt).elements())
