"""One step of a finished match of Apalabrados, with both racks showing."""

from dataclasses import replace

from markupsafe import Markup

from core.apalabrados.advice import Option
from core.apalabrados.events import place_event, read_letters, read_tiles
from core.apalabrados.scoring import Play
from core.apalabrados.tiles import spelt
from core.apalabrados.view import View
from core.game import Advice, Event
from ui.apalabrados import commentary
from ui.apalabrados.board import letters, square_name, still_board
from ui.apalabrados.languages import look_up
from ui.kit.language import _
from ui.kit.markup import Child, flags, join, tag
from ui.kit.verbatim import Verbatim
from ui.table.face import Alternative, Step


def picture(step: Step) -> Markup:
    view: View = step.after[0]
    event = step.event or {}
    play = view.pending or (step.before[0].pending if event.get("type") == "accept" else None)
    tried = _play_of(step.before[0], step.instead or {})
    racks = (
        tag(
            "li" + flags(turn=seat == event.get("seat")),
            tag("span", name, " ", tag("b", view.scores[seat])),
            letters(seen.rack, view.tile_set),
        )
        for seat, (name, seen) in enumerate(zip(step.names, step.before, strict=True))
    )
    shown = tried or play
    marked, kind = shown.tiles if shown else {}, "pending" if tried else "new"
    said = _("Instead: {words}", words=commentary.words_of(tried)) if tried else _said(step, view)
    link = shown and look_up(shown.words[0].text, view.tile_set)
    return join(
        still_board(view.layout, view.board, marked, view.tile_set, kind),
        tag("ul.revealed.racks", racks),
        tag("div.said", tag("p", said, role="status"), link),
    )


def advice(step: Step, advised: Advice) -> str:
    best, made = advised.best, step.event or {}
    view: View = step.before[made["seat"]]
    if _essence(best) == _essence(made):
        return _("It would have done the same.")
    if play := _play_of(view, best):
        instead = _(
            "It would have played {word} at {square} for {points}.",
            word=commentary.main_word(play),
            square=square_name(play.words[0].start),
            points=commentary.points(play.points),
        )
    elif best["type"] == "exchange":
        given = " ".join(map(spelt, read_letters(best, view.settings)))
        instead = _("It would have exchanged {letters}.", letters=Verbatim(given))
    else:
        instead = _("It would have passed.")
    if advised.gain:
        verdict = _(
            "That is {points} more than you scored.", points=commentary.points(round(advised.gain))
        )
    else:
        verdict = _("You scored at least as much.")
    return f"{instead} {verdict}"


def alternatives(step: Step, advised: Advice) -> list[Alternative]:
    options: tuple[Option, ...] = advised.grounds or ()
    seat = advised.best["seat"]
    return [Alternative(place_event(seat, each.play.tiles), _label(each)) for each in options]


def headline(step: Step, advised: Advice) -> str:
    made = step.event or {}
    view: View = step.before[made["seat"]]
    if (best := _play_of(view, advised.best)) is None:
        return ""
    missed = {"word": commentary.main_word(best), "points": best.points}
    if mine := _play_of(view, made):
        own = {"mine": commentary.main_word(mine), "scored": mine.points}
        return _("You played {mine} for {scored}, and missed {word} for {points}", **own, **missed)
    if made["type"] == "exchange":
        return _("You exchanged, and missed {word} for {points}", **missed)
    return _("You passed, and missed {word} for {points}", **missed)


def _label(option: Option) -> Child:
    play = option.play
    about = square_name(play.words[0].start), option.common and [" · ", _("common")]
    return tag("span", tag("b", commentary.main_word(play)), tag("small", about)), tag(
        "i", play.points
    )


def _play_of(view: View, event: Event) -> Play | None:
    return view.score(read_tiles(event)) if event.get("type") == "place" else None


def _essence(event: Event) -> object:
    return event["type"], sorted(event.get("tiles", ())), sorted(event.get("letters", ()))


def _said(step: Step, view: View) -> str:
    event = step.event or {}
    if view.pending:
        return f"{step.names[view.player]} · {commentary.words_of(view.pending)}"
    if event.get("type") == "resign":
        return commentary.resigned(view, step.names)
    ended = f" {commentary.why_it_ended(view, step.names)}" if view.ending else ""
    return commentary.latest(replace(view, seat=None), step.names) + ended
