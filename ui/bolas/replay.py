"""One step of a finished match of Bolas, with every hand showing."""

from dataclasses import replace

from markupsafe import Markup

from core.bolas.view import View
from core.game import Advice
from ui.bolas import commentary
from ui.bolas.balls import row_of
from ui.bolas.felt import felt
from ui.kit.language import _, decimal
from ui.kit.markup import flags, join, tag
from ui.table.face import Step


def picture(step: Step) -> Markup:
    view: View = step.after[0]
    event = step.event or {}
    said = commentary.latest(view, event, step.names, None) or _("The balls are dealt.")
    if len(view.settlements) > len(step.before[0].settlements):
        said += f" {commentary.why_it_ended(view.settlements[-1], step.names)}"
    hands = (
        tag("li" + flags(turn=seat == event.get("seat")), tag("b", name), row_of(seen.balls))
        for seat, (name, seen) in enumerate(zip(step.names, step.after, strict=True))
    )
    table = tag("div.ring", tag("div.felt", felt(replace(view, seat=None), names=step.names)))
    return join(table, tag("ul.revealed", hands), tag("p.said", said, role="status"))


def advice(step: Step, advised: Advice) -> str:
    if step.event and step.event["ball"] == advised.best["ball"]:
        return _("It would have done the same.")
    return _(
        "It would have played the {ball}. Difference in points, on average: {points}.",
        ball=advised.best["ball"],
        points=decimal(advised.gain),
    )
