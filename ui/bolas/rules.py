"""The rules of Bolas for a newcomer."""

from markupsafe import Markup

from core.bolas.agreement import IN_CHIPS, Agreement
from core.bolas.settlement import Ending, Move, settle
from core.live.croupier import GRACE
from ui.bolas.balls import row_of
from ui.bolas.stakes import CHIPS, Unit
from ui.bolas.sums import sums_table
from ui.kit.language import _
from ui.kit.markup import join, tag

_EXAMPLE_NAMES = "Ana", "Biel", "Carme", "Dani"


def rules(unit: Unit) -> Markup:
    steps = (
        _(
            "Everyone puts the ante in the pot, and the balls are dealt. "
            "The first player, called the mano, plays any ball."
        ),
        _("In turn, play a ball one higher or one lower than the last: on a 5, a 4 or a 6."),
        _("The highest and the lowest numbers are not neighbours."),
        _("If you have one, you must play it. If not, you pass and pay into the pot."),
    )
    partida = _(
        "You play your last ball. The others pay you the points on their remaining balls. "
        "The pot stays for the next hand."
    )
    cierre = _(
        "You play a ball that nobody else can follow, and take the pot. Whoever has the fewest "
        "points left is paid the others' points; players who tie share them."
    )
    end = _(
        "The next seat is mano in each hand. After the agreed hands, any pot goes to the last "
        "partida, and the best balance wins."
    )
    variant = _(
        "A table may agree that a ball closes only if its own player cannot follow it either. "
        "Until then the others pass and pay. Two players need this for a real game."
    )
    clock = _(
        "At a timed table the clock starts once everyone is at the hand, or after {seconds} "
        "seconds. Anyone still playing may pause it. When it runs out, the computer plays that "
        "turn.",
        seconds=round(GRACE),
    )
    leaving = _(
        "If you are away for two minutes on your turn, the others may let the computer play for "
        "you. If you leave, it finishes your hand at your cost, and the match ends there."
    )
    return join(
        tag("p.sample", row_of((5, 6, 5, 4, 3)), aria_hidden="true"),
        tag("ol", (tag("li", step) for step in steps)),
        tag("p", _("A ball is worth its number in points. A hand ends in one of two ways:")),
        tag("p", tag("b", "Partida. "), partida),
        tag("p", tag("b", _("Bola, or cierre."), " "), cierre),
        tag("p", end),
        tag("h2", _("An example")),
        _example(unit),
        tag("h2", _("A house variant")),
        tag("p", variant),
        tag("h2", _("The clock, and leaving")),
        tag("p", clock),
        tag("p", leaving),
    )


def _example(unit: Unit) -> Markup:
    """Worked out by the rules themselves, so that it cannot disagree with them."""
    moves = [Move(0, 2), Move(1, None), Move(1, None), Move(2, None), Move(3, 1)]
    remaining = ((5,), (4, 5), (5,), (5, 7))
    agreed = Agreement.read(len(remaining), IN_CHIPS if unit is CHIPS else {})
    hand = settle(agreed, Ending.CIERRE, remaining, moves)
    hand = hand.with_pot(-sum(sums.ante + sums.passes for sums in hand.sums))
    story = _(
        "Everything is worth {stake}. Biel passes twice and Carme once, so the pot holds {pot}. "
        "Dani closes and takes it. Ana and Carme tie with 5 points, and share what the other "
        "two pay.",
        stake=unit.plain(agreed.ante),
        pot=unit.plain(hand.sums[-1].pot),
    )
    return join(tag("p", story), sums_table(hand.sums, remaining, _EXAMPLE_NAMES, unit))
