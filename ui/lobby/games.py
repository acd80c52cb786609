"""The games: each a card on a first visit, and after that only a way to start a match."""

from markupsafe import Markup

from ui.faces import FACES
from ui.kit.controls import button, buttons, link_button
from ui.kit.language import _
from ui.kit.markup import tag
from ui.site.paths import rules_path
from ui.site.visit import Visit
from ui.table.face import Face


def introduced(visit: Visit) -> Markup:
    return tag("div.games", (_card(visit, face) for face in FACES.values()))


def in_brief() -> Markup:
    return tag("div.starts", map(_start, FACES.values()))


def _card(visit: Visit, face: Face) -> Markup:
    name = face.game.name
    return tag(
        "section.card.game",
        tag("div.emblem", face.emblem, aria_hidden="true"),
        tag("h2", face.title),
        tag("p", _(face.blurb)),
        buttons(
            button(_("Play {game}", game=face.title), "new", name, main=True),
            link_button(_("Rules"), visit.href(rules_path(name))),
        ),
        button(_("Try it against the computer"), "try", name),
    )


def _start(face: Face) -> Markup:
    name, emblem = face.game.name, tag("span.emblem", face.emblem, aria_hidden="true")
    return tag(
        "div.start",
        button([emblem, tag("span", _("Play {game}", game=face.title))], "new", name),
        button(_("Try it against the computer"), "try", name),
    )
