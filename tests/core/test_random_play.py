"""What must hold at every step of any match, whatever its settings and however it is played."""

import contextlib
import copy
from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from core.apalabrados.events import place_event, write_letters
from core.apalabrados.game import APALABRADOS
from core.apalabrados.tiles import SPANISH_TILES
from core.bolas.game import BOLAS
from core.matches.record import Record, read_record, write_record
from core.refusal import Refusal
from tests.placements import free_line

RANDOM = st.randoms(use_true_random=True)


def a_bolas_move(view, rng):
    if rng.random() < 0.005:
        return {"type": "leave"}
    return {"type": "play", "ball": rng.choice(view.playable)}


def a_words_move(view, rng):
    luck = rng.random()
    if luck < 0.003:
        return {"type": "resign", "seat": rng.choice([view.player, *view.rivals])}
    if view.pending:
        withdrawal = {"type": "withdraw", "seat": view.player}
        return withdrawal if luck < 0.1 else {"type": "reject" if luck < 0.2 else "accept"}
    count = rng.randint(1 if view.board else 2, 7)
    if luck < 0.1:
        return {"type": "pass"}
    if luck < 0.2 and count <= view.bag_size:
        return {"type": "exchange", "letters": write_letters(view.rack[:count], view.settings)}
    squares = free_line(view.board, min(count, len(view.rack)), rng)
    return place_event(view.seat, dict(zip(squares, view.rack, strict=False)))


def play(game, players, agreed, a_move, rng):
    state, events, states = game.start(players, agreed), [], []
    while not game.outcome(state).over:
        assert len(events) < 20_000, "the match does not end"
        seat = game.turn(state)
        event = game.chance(state, rng) or game.forced(state)
        events.append(event or {"seat": seat, **a_move(game.view(state, seat), rng)})
        states.append(state := game.apply(state, events[-1]))
    return Record(game, ("",) * players, game.settings(players, agreed), tuple(events)), states


@st.composite
def bolas(draw):
    players, copies = draw(st.integers(2, 6)), draw(st.integers(1, 8))
    agreed = {
        "copies": copies,
        "highest": draw(st.integers(max(3, -(-3 * players // copies)), 30)),
        "hands": draw(st.integers(1, 4)),
        "point": draw(st.integers(1, 1000)),
        "pass": draw(st.integers(0, 1000)),
        "ante": draw(st.integers(0, 1000)),
        "closure": draw(st.sampled_from(["others", "everyone"])),
    }
    return play(BOLAS, players, agreed, a_bolas_move, draw(RANDOM))


@st.composite
def apalabrados(draw):
    limit = draw(st.fixed_dictionaries({}, optional={"limit": st.integers(30, 94)}))
    agreed = {"bonus": draw(st.integers(0, 100)), **limit}
    return play(APALABRADOS, draw(st.integers(2, 4)), agreed, a_words_move, draw(RANDOM))


EITHER = bolas() | apalabrados()


@given(bolas())
def test_money_adds_up_to_zero_and_the_sums_explain_the_balances(match):
    _, states = match
    assert all(sum(state.balances) + state.pot == 0 for state in states)
    end = states[-1]
    by_seat = zip(*(hand.sums for hand in end.settlements), strict=True)
    assert [sum(map(sum, sums)) for sums in by_seat] == list(end.balances)
    assert end.pot == 0


@given(bolas())
def test_balls_are_conserved_and_a_hand_ends_within_a_round_for_each_ball(match):
    record, states = match
    for event, state in zip(record.events, states, strict=True):
        if event["type"] == "deal":
            dealt = Counter(ball for hand in event["hands"] for ball in hand)
        held = [ball for hand in state.hands for ball in hand]
        assert Counter(held + BOLAS.view(state, None).played) == dealt
        assert len(state.moves) <= dealt.total() * len(state.hands)


@settings(max_examples=40)
@given(apalabrados())
def test_tiles_are_conserved(match):
    for state in match[1]:
        tiles = [*state.bag, *state.set_aside, *"".join(state.racks), *state.board.values()]
        assert sorted(tiles) == sorted(SPANISH_TILES.bag)
        assert len(state.board) + sum(map(len, state.racks)) <= state.settings.tiles_in_play


@given(bolas(), RANDOM)
def test_a_bolas_view_does_not_change_when_the_hidden_balls_are_swapped(match, rng):
    for state in rng.choices(match[1], k=10):
        for seat in (None, *range(len(state.hands))):
            hands = tuple(
                hand if other == seat else tuple(rng.sample(state.agreement.balls, len(hand)))
                for other, hand in enumerate(state.hands)
            )
            assert BOLAS.view(replace(state, hands=hands), seat) == BOLAS.view(state, seat)


@settings(max_examples=40)
@given(apalabrados(), RANDOM)
def test_a_words_view_does_not_change_when_the_hidden_tiles_are_swapped(match, rng):
    def other(tiles):
        return "".join(rng.sample(SPANISH_TILES.bag, len(tiles)))

    for state in rng.choices(match[1], k=10):
        for seat in (None, *range(len(state.racks))):
            racks = tuple(rack if s == seat else other(rack) for s, rack in enumerate(state.racks))
            swapped = replace(
                state, racks=racks, bag=other(state.bag), set_aside=other(state.set_aside)
            )
            assert APALABRADOS.view(swapped, seat) == APALABRADOS.view(state, seat)


@settings(max_examples=40)
@given(EITHER, RANDOM)
def test_no_event_changes_the_state_that_it_is_given_and_a_bad_one_is_only_refused(match, rng):
    record, states = match
    for state in rng.choices(states, k=5):
        before = copy.deepcopy(state)
        for event in rng.choices(record.events, k=10):
            spoilt = {**event, rng.choice(list(event)): rng.choice([None, -1, 1, "", [], [[]], {}])}
            for attempt in (event, spoilt):
                with contextlib.suppress(Refusal):
                    record.game.apply(state, attempt)
        assert state == before


@settings(max_examples=40)
@given(EITHER)
def test_a_written_record_replays_to_the_same_result(match):
    record, states = match
    assert read_record(write_record(record).encode()).outcome() == record.game.outcome(states[-1])
