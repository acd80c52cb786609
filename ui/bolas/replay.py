"""One step of a finished match of Bolas, with every hand showing."""

from markupsafe import Markup

from core.bolas.reasons import Merit, Reason
from core.bolas.view import View
from core.game import Advice
from ui.bolas import commentary
from ui.bolas.balls import numbers_of, row_of
from ui.bolas.felt import felt
from ui.kit.language import N_, _, decimal
from ui.kit.markup import flags, join, tag
from ui.table.face import Step

_MOST_DRAWN = 60
"""Balls in play, as in the largest model. With more, a phone has room only for their numbers."""

_REASONS = {
    Merit.CLOSES: N_(
        "The chance that nobody could follow a {ball} was {chance}, "
        "against {yours} for your {played}."
    ),
    Merit.KEEPS_OPEN: N_(
        "It was too soon to close the hand, and the chance that your {played} would was {yours}, "
        "against {chance}."
    ),
    Merit.MAKES_PASS: N_(
        "The chance that the next player had to pass on a {ball} was {chance}, "
        "against {yours} on your {played}."
    ),
    Merit.COMES_BACK: N_(
        "After a {ball}, your chance of playing on your next turn was {chance}, "
        "against {yours} after the {played}."
    ),
    Merit.SHEDS: N_("The {ball} leaves you holding fewer points than the {played}."),
    Merit.LATER: N_("Keeping the {played} would have served you better later in the hand."),
}
_HEADLINES = {
    Merit.CLOSES: N_("Hand {hand}: you played the {played}, when the {ball} might have closed it"),
    Merit.KEEPS_OPEN: N_("Hand {hand}: your {played} risked closing it too soon"),
    Merit.MAKES_PASS: N_("Hand {hand}: your {played} was easier to follow than the {ball}"),
    Merit.COMES_BACK: N_("Hand {hand}: your {played} left you likelier to pass than the {ball}"),
    Merit.SHEDS: N_("Hand {hand}: you played the {played}, and kept the dearer {ball}"),
    Merit.LATER: N_("Hand {hand}: you spent the {played}, which was worth keeping"),
}


def picture(step: Step) -> Markup:
    view: View = step.after[0]
    event = step.event or {}
    said = commentary.latest(view, event, step.names, None) or _("The balls are dealt.")
    if len(view.settlements) > len(step.before[0].settlements):
        said += f" {commentary.why_it_ended(view.settlements[-1], step.names)}"
    row = row_of if len(view.agreement.balls) <= _MOST_DRAWN else numbers_of
    hands = (
        tag("li" + flags(turn=seat == event.get("seat")), tag("b", name), row(seen.balls))
        for seat, (name, seen) in enumerate(zip(step.names, step.after, strict=True))
    )
    table = tag("div.ring", tag("div.felt", felt(view, live=False)))
    return join(table, tag("ul.revealed", hands), tag("p.said", said, role="status"))


def advice(step: Step, advised: Advice) -> str:
    played, better = (step.event or {}).get("ball"), advised.best["ball"]
    if played == better:
        return _("It would have done the same.")
    if advised.noise:
        return _(
            "It leans to the {ball}, but the difference is only noise: your {played} was as good.",
            ball=better,
            played=played,
        )
    verdict = _(
        "It would have played the {ball}. Difference in points, on average: {points}.",
        ball=better,
        points=decimal(advised.gain),
    )
    return f"{verdict} {_why(advised.grounds, better, played)}" if advised.grounds else verdict


def headline(step: Step, advised: Advice) -> str:
    event = step.event or {}
    details = {
        "hand": step.before[0].hand_number,
        "played": event["ball"],
        "ball": advised.best["ball"],
    }
    return _(_HEADLINES[advised.grounds.merit], **details)


def _why(reason: Reason, ball: int, played: object) -> str:
    if reason.merit is Merit.CLOSES and reason.better == 1:
        return _("Nobody after you could follow a {ball}.", ball=ball)
    chances = {"chance": decimal(reason.better, "0%"), "yours": decimal(reason.played, "0%")}
    return _(_REASONS[reason.merit], ball=ball, played=played, **chances)
