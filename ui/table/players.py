"""How a player is shown at the table."""

from markupsafe import Markup

from core.game import Level
from core.live.table_view import TableView
from core.matches.match import Chair
from core.people.people import People
from ui.kit.language import _, cached
from ui.kit.markup import tag
from ui.site.avatars import HUES, Avatar, avatar_of, picture
from ui.table.names import LEVELS

_COMPUTERS = {Level.EASY: "🍬", Level.FAIR: "🍮", Level.STRONG: "☕", Level.EVEN: "🍧"}


def avatar(people: People, chair: Chair) -> Markup:
    if chair.computer:
        return computer_avatar(chair.computer, chair.id)
    return picture(avatar_of(people.get(chair.owner or ""), chair.name or str(chair.id)))


def computer_avatar(level: Level, chair_id: int) -> Markup:
    return picture(Avatar(_COMPUTERS[level], list(HUES)[3 * chair_id % len(HUES)]))


def portrait(table: TableView, chair: Chair) -> Markup:
    """Their avatar, which is dim while they are away."""
    return _portrait(avatar(table.services.people, chair), chair.computer, table.is_present(chair))


def who(sign: Markup, name: str) -> Markup:
    return tag("span.who", sign, tag("b", name))


def level(chair: Chair) -> Markup | None:
    return tag("small.level", _(LEVELS[chair.computer])) if chair.computer else None


@cached(4)
def you() -> Markup:
    return tag("small", _("you"))


@cached(256)
def _portrait(drawn: Markup, computer: Level | None, present: bool) -> Markup:
    if computer:
        kind, label = "computer", ": ".join([_("Computer"), _(LEVELS[computer])])
    else:
        kind, label = ("here", _("Connected")) if present else ("away", _("Not connected"))
    return tag(f"span.presence.{kind}", drawn, role="img", aria_label=label, title=label)
