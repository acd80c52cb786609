"""One tap that shows at my seat for a moment."""

from markupsafe import Markup

from core.live.table import Reaction
from ui.kit.language import N_, _
from ui.kit.markup import tag

REACTIONS = ("👏", N_("Applaud")), ("😂", N_("Laugh")), ("😱", N_("Gasp"))
SECONDS = 3


def reaction_buttons() -> Markup:
    each = (
        tag(
            "button.tool",
            data_sign=sign,
            data_do="send_reaction",
            data_value=kind,
            aria_label=_(name),
            title=_(name),
        )
        for kind, (sign, name) in enumerate(REACTIONS)
    )
    return tag("div.reactions", each)


def shown(reaction: Reaction) -> Markup:
    sign = REACTIONS[reaction.kind][0]
    return tag(
        "span.reaction",
        data_sign=sign,
        id=f"reaction-{reaction.at}",
        data_sound="pop",
        role="img",
        aria_label=sign,
    )
