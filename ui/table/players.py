"""How a player is shown at the table."""

from markupsafe import Markup

from core.game import Level
from core.live.table_view import TableView
from core.matches.match import Chair
from ui.kit.language import _, cached
from ui.kit.markup import tag
from ui.table.names import LEVELS


def presence(table: TableView, chair: Chair) -> Markup:
    return sign_of(chair.computer, table.is_present(chair))


def who(sign: Markup, name: str) -> Markup:
    return tag("span.who", sign, tag("b", name))


def level(chair: Chair) -> Markup | None:
    return tag("small.level", _(LEVELS[chair.computer])) if chair.computer else None


@cached(4)
def you() -> Markup:
    return tag("small", _("you"))


@cached(32)
def sign_of(computer: Level | None, present: bool) -> Markup:
    if computer:
        kind, label = "computer", f"{_('Computer')}: {_(LEVELS[computer])}"
    else:
        kind, label = ("here", _("Connected")) if present else ("away", _("Not connected"))
    return tag(f"i.presence.{kind}", role="img", aria_label=label, title=label)
