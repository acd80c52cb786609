"""One step of a finished match of Apalabrados, with both racks showing."""

from dataclasses import replace

from markupsafe import Markup

from core.apalabrados.events import read_tiles
from core.apalabrados.view import View
from core.game import Advice, Event
from ui.apalabrados import commentary
from ui.apalabrados.board import letters, square_name, still_board
from ui.kit.language import _
from ui.kit.markup import Child, flags, join, tag
from ui.table.face import Step


def picture(step: Step) -> Markup:
    view: View = step.after[0]
    event = step.event or {}
    play = view.pending or (step.before[0].pending if event.get("type") == "accept" else None)
    racks = (
        tag("li" + flags(turn=seat == event.get("seat")), tag("b", name), letters(seen.rack))
        for seat, (name, seen) in enumerate(zip(step.names, step.before, strict=True))
    )
    return join(
        still_board(view.layout, view.board, play.tiles if play else {}),
        tag("ul.revealed", racks),
        tag("div.said", _said(step, view, event), role="status"),
    )


def advice(step: Step, advised: Advice) -> str:
    best, made = advised.best, step.event or {}
    view: View = step.before[made["seat"]]
    if _essence(best) == _essence(made):
        return _("It would have done the same.")
    if best["type"] == "place":
        play = view.score(read_tiles(best))
        word = play.words[0]
        instead = _(
            "It would have played {word} at {square} for {points}.",
            word=commentary.main_word(play),
            square=square_name(word.start),
            points=commentary.points(play.points),
        )
    elif best["type"] == "exchange":
        instead = _("It would have exchanged {letters}.", letters=" ".join(best["letters"]))
    else:
        instead = _("It would have passed.")
    if advised.gain:
        verdict = _(
            "That is {points} more than you scored.", points=commentary.points(round(advised.gain))
        )
    else:
        verdict = _("You scored at least as much.")
    return f"{instead} {verdict}"


def _essence(event: Event) -> object:
    return event["type"], sorted(event.get("tiles", ())), sorted(event.get("letters", ()))


def _said(step: Step, view: View, event: Event) -> Child:
    name = step.names[event.get("seat", 0)]
    if view.pending:
        return _("{name} places:", name=name), commentary.breakdown(view.pending)
    if event.get("type") == "resign":
        return commentary.why_it_ended(view, step.names)
    ended = f" {commentary.why_it_ended(view, step.names)}" if view.ending else ""
    return commentary.latest(replace(view, seat=None), step.names) + ended
