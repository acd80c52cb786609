"""Decisions during a match: moves, the clock, chat. `seating` says what a decision is."""

from random import Random

from core import limits
from core.basics.text import clean_chat
from core.game import Event
from core.matches.entries import Entry, PauseEntry
from core.matches.log import event_entry
from core.matches.match import Match, Status
from core.refusal import Why, require


def move(match: Match, browser: str, turn_number: int, event: Event) -> list[Entry]:
    """A person's event. `turn_number` is the one that was on their screen."""
    game, kind, seat = match.game, event.get("type"), event.get("seat")
    require(type(seat) is int and seat in match.seats_of(browser), Why.NOT_ALLOWED)
    require(match.status is Status.PLAYING, Why.MATCH_OVER)
    require(seat not in match.left, Why.NOT_ALLOWED)
    if isinstance(kind, str) and kind in game.exits:
        require(turn_number >= match.dealt_at, Why.TOO_LATE)  # nobody gives up a deal unawares
        return [event_entry(event)]
    require(isinstance(kind, str) and kind in game.moves | game.replies, Why.UNKNOWN_EVENT)
    require(match.turn_number < limits.MATCH_EVENTS, Why.MATCH_TOO_LONG)
    return take_turn(match, turn_number, event)


def take_turn(match: Match, turn_number: int, event: Event) -> list[Entry]:
    """People, computer players and clocks all end up here. An answer to an old turn is dropped."""
    require(match.status is Status.PLAYING and turn_number == match.turn_number, Why.TOO_LATE)
    return [event_entry(event)]


def go_on(match: Match, browser: str, rng: Random) -> list[Entry]:
    """End a rest with the deal that is due. Nothing to do if someone else was first."""
    require(match.seats_of(browser), Why.NOT_ALLOWED)
    deal = match.game.chance(match.state, rng) if match.resting else None
    return [event_entry(deal)] if deal else []


def consequence(match: Match, rng: Random) -> Entry | None:
    """What must be logged next without anyone asking: the seat draw, or the game's own chance."""
    if match.status is Status.SEATING and not match.free_seats and not match.awaited:
        ids = [chair.id for chair in match.chairs]
        return {"do": "start", "order": rng.sample(ids, len(ids))}
    if match.status is Status.PLAYING and not match.resting:
        event = match.game.chance(match.state, rng)
        return event_entry(event) if event else None
    return None


def costs_a_person_money(match: Match, event: Event) -> bool:
    game = match.game
    if not game.money:
        return False
    before = game.outcome(match.state).scores
    after = game.outcome(game.apply(match.state, event)).scores
    people = (seat for seat, chair in enumerate(match.chairs) if not chair.computer)
    return any(after[seat] < before[seat] for seat in people)


def pause(match: Match, browser: str, paused: bool, seat: int | None = None) -> list[Entry]:
    """`seat` is whom the table is to name for it."""
    playing = set(match.seats_of(browser)) - match.left
    require(playing and match.terms.clock and seat in {*playing, None}, Why.NOT_ALLOWED)
    require(match.status is Status.PLAYING, Why.MATCH_OVER)
    entry: PauseEntry = {"do": "pause", "paused": paused}
    if seat is not None:
        entry["chair"] = match.chairs[seat].id
    return [] if paused == match.paused else [entry]


def say(match: Match, browser: str, chair_id: int, text: str) -> list[Entry]:
    match.own_chair(browser, chair_id)
    has_room = len(match.chat) < limits.CHAT_MESSAGES and match.lines < limits.LOG_LINES
    require(has_room, Why.CHAT_FULL)
    message = clean_chat(text)
    return [{"do": "chat", "chair": chair_id, "text": message}] if message else []


def read_chat(match: Match, browser: str, messages: int) -> list[Entry]:
    """`messages` is how many were on the screen, since more may have come."""
    read = min(messages, len(match.chat))
    own = (match.chairs[seat].id for seat in match.seats_of(browser))
    behind = (chair_id for chair_id in own if match.read.get(chair_id, 0) < read)
    return [{"do": "read", "chair": chair_id, "messages": read} for chair_id in behind]


def share_chat(match: Match, browser: str, chair_id: int, *, shared: bool) -> list[Entry]:
    match.own_chair(browser, chair_id)
    entry: Entry = {"do": "share_chat" if shared else "hide_chat", "chair": chair_id}
    return [] if shared == (chair_id in match.sharing_chat) else [entry]


def autoplay(match: Match, browser: str, chair_id: int, *, wanted: bool) -> list[Entry]:
    match.own_chair(browser, chair_id)
    entry: Entry = {"do": "autoplay" if wanted else "by_hand", "chair": chair_id}
    return [] if wanted == (chair_id in match.autoplaying) else [entry]


def put_away(match: Match, browser: str) -> list[Entry]:
    require(match.seats_of(browser), Why.NOT_ALLOWED)
    return [{"do": "put_away", "chair": match.chairs[seat].id} for seat in match.seats_of(browser)]


def bring_back(match: Match, browser: str) -> list[Entry]:
    require(match.seats_of(browser), Why.NOT_ALLOWED)
    own = (match.chairs[seat].id for seat in match.seats_of(browser))
    return [{"do": "bring_back", "chair": each} for each in own if each in match.put_away]
