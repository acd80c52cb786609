"""What happened, and why, in words."""

from core.bolas.settlement import Ending, Settlement
from core.bolas.view import View
from core.game import Event
from ui.face import Names
from ui.language import _, euros, listing


def followers(view: View) -> str:
    first, *second = view.followers
    return _("{one} or {other}", one=first, other=second[0]) if second else str(first)


def latest(view: View, event: Event, names: Names, me: int | None) -> str:
    """The event that led to this view."""
    if "seat" not in event:
        return ""
    name = names[event["seat"]]
    if event["type"] == "leave":
        return _("{name} has left. This is the last hand.", name=name)
    if event["type"] == "pass":
        details = {"name": name, "balls": followers(view), "cost": euros(view.agreement.pass_cost)}
        if event["seat"] == me:
            return _("You had no {balls}, so you passed and paid {cost}.", **details)
        return _("{name} had no {balls}, passed and paid {cost}.", **details)
    details = {"name": name, "ball": event["ball"]}
    if event.get("by") == "clock":
        return _("Time ran out, and the computer played a {ball} for {name}.", **details)
    if event.get("by") == "stand_in":
        return _("The computer played a {ball} for {name}.", **details)
    if event["seat"] == me:
        return _("You played a {ball}.", **details)
    return _("{name} played a {ball}.", **details)


def instruction(view: View, names: Names) -> str:
    if view.turn is None:
        return ""
    if view.turn != view.seat or view.seat in view.left:
        return _("It is {name}'s turn", name=names[view.turn])
    if view.last_ball is None:
        return _("You are mano: play any ball")
    if view.playable:
        return _("Your turn: play a {balls}", balls=followers(view))
    return _("You have no {balls}, so you must pass", balls=followers(view))


def why_it_ended(settlement: Settlement, names: Names) -> str:
    closer, winners = names[settlement.last.seat], [names[seat] for seat in settlement.winners]
    if settlement.ending is Ending.PARTIDA:
        won = _("{name} ran out of balls, and collects everyone's remaining points.", name=closer)
        if settlement.sums[settlement.last.seat].pot:
            return f"{won} {_('The match ends, so the pot goes to this last partida.')}"
        return f"{won} {_('The pot stays on the table.')}"
    closed = _(
        "Nobody could follow {name}'s {ball}, so {name} takes the pot.",
        name=closer,
        ball=settlement.last.ball,
    )
    if len(winners) == len(names):
        return f"{closed} {_('Everyone has the same points left, so nobody pays.')}"
    if len(winners) > 1:
        shared = _(
            "{names} tie for the fewest points, and share the others'.", names=listing(winners)
        )
        return f"{closed} {shared}"
    won = _("{name} has the fewest points, and collects the others'.", name=winners[0])
    return f"{closed} {won}"
