"""What happened, and why, in words."""

from collections.abc import Iterator

from core.bolas.settlement import Ending, Settlement
from core.bolas.view import View
from core.game import Event, Feat
from ui.bolas.stakes import Unit, unit_of
from ui.kit.language import _, listing
from ui.table.names import Names


def _either(view: View) -> str:
    one, *other = view.playable
    return _("{one} or {other}", one=one, other=other[0]) if other else _("the {ball}", ball=one)


def _neither(view: View) -> str:
    one, *other = view.followers
    if other:
        return _("neither {one} nor {other}", one=one, other=other[0])
    return _("no {ball}", ball=one)


def latest(view: View, event: Event, names: Names, me: int | None) -> str:
    """The event that led to this view."""
    if "seat" not in event:
        return _("The seats are drawn") if view.hand_number == 1 and not view.moves else ""
    name = names[event["seat"]]
    if event["type"] == "leave":
        return _("{name} has left. This is the last hand.", name=name)
    if event["type"] == "pass":
        details = {
            "name": name,
            "balls": _neither(view),
            "cost": unit_of(view.agreement).plain(view.agreement.pass_cost),
        }
        mine = event["seat"] == me
        if view.agreement.pass_cost and mine:
            return _("You had {balls}, so you passed and paid {cost}.", **details)
        if view.agreement.pass_cost:
            return _("{name} had {balls}, passed and paid {cost}.", **details)
        if mine:
            return _("You had {balls}, so you passed.", **details)
        return _("{name} had {balls}, and passed.", **details)
    details = {"name": name, "ball": str(view.last_ball)}
    if event.get("by") == "clock":
        return _("Time ran out, and the computer played the {ball} for {name}.", **details)
    if event.get("by") == "stand_in":
        return _("The computer played the {ball} for {name}.", **details)
    if event["seat"] == me:
        return _("You played the {ball}.", **details)
    return _("{name} played the {ball}.", **details)


def instruction(view: View, names: Names) -> str:
    if view.turn is None:
        return ""
    if view.turn in view.left:
        return _("The computer plays for {name}", name=names[view.turn])
    if view.turn != view.seat:
        return _("It is {name}'s turn", name=names[view.turn])
    if view.last_ball is None:
        return _("You are mano: play any ball")
    if view.playable:
        return _("Your turn: play {balls}", balls=_either(view))
    return _("You have {balls}, so you must pass", balls=_neither(view))


def tip(view: View, event: Event) -> tuple[str, str]:
    """For a newcomer: one line, and the thing that it is about."""
    if event.get("type") == "pass":
        return _("Whoever cannot follow passes, and pays into the pot."), "pot"
    if view.last_ball is None:
        return _("Get rid of your balls. The high ones cost most."), "hand"
    return _("Follow this ball with one higher or one lower."), "ball"


def tip_for(settlement: Settlement) -> str:
    if settlement.ending is Ending.PARTIDA:
        return _("Playing your last ball wins the hand.")
    return _("Nobody could follow that ball, so the fewest points win.")


def cost_of_leaving(view: View) -> str:
    if view.turn is None:
        return _("This ends it for everyone. No more hands are dealt.")
    return _("The computer plays out this hand at your cost. Then the match ends for everyone.")


def line(unit: Unit, feat: Feat, names: Names) -> str:
    details = {
        "name": names[feat["seat"]],
        "number": feat["text"],
        "amount": unit.plain(feat["score"]),
    }
    return _("{name} won {amount} in hand {number}.", **details)


def who_won(settlement: Settlement, names: Names, me: int | None) -> str:
    winners = settlement.winners
    if len(winners) == len(names):
        return _("The hand is a draw")
    if len(winners) > 1:
        return _("{names} share the hand", names=listing(names[seat] for seat in winners))
    if winners[0] == me:
        return _("You win the hand")
    return _("{name} wins the hand", name=names[winners[0]])


def what_it_meant(cents: int, unit: Unit) -> str:
    if cents > 0:
        return _("You win {amount}", amount=unit.plain(cents))
    return _("You lose {amount}", amount=unit.plain(-cents)) if cents else _("You break even")


def how_i_finished(cents: int, unit: Unit) -> str:
    if cents > 0:
        return _("You finish {amount} up", amount=unit.plain(cents))
    return (
        _("You finish {amount} down", amount=unit.plain(-cents)) if cents else _("You break even")
    )


def why_it_ended(settlement: Settlement, names: Names) -> str:
    tell = _partida if settlement.ending is Ending.PARTIDA else _cierre
    return " ".join(tell(settlement, names))


def _partida(settlement: Settlement, names: Names) -> Iterator[str]:
    seat = settlement.last.seat
    yield _("{name} ran out of balls, and collects everyone's remaining points.", name=names[seat])
    if settlement.sums[seat].pot:
        yield _("The match ends, so the pot goes to this last partida.")
    elif any(sums.ante or sums.passes for sums in settlement.sums):
        yield _("The pot stays on the table.")


def _cierre(settlement: Settlement, names: Names) -> Iterator[str]:
    (closer, ball), winners = settlement.last, [names[seat] for seat in settlement.winners]
    details = {"name": names[closer], "ball": ball}
    if settlement.sums[closer].pot:
        yield _(
            "{name} played the {ball}, which nobody could follow, and takes the pot.", **details
        )
    else:
        yield _("{name} played the {ball}, which nobody could follow.", **details)
    if len(winners) == len(names):
        yield _("Everyone has the same points left, so nobody pays.")
    elif len(winners) > 1:
        yield _(
            "{names} tie for the fewest points, and share what the others pay.",
            names=listing(winners),
        )
    else:
        yield _("{name} has the fewest points, and collects from the others.", name=winners[0])
