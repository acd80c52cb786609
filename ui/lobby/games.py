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
    return tag("div.games", (_card(visit, face) for face in _families()))


def in_brief(language: str) -> Markup:
    return tag("div.starts", (_start(face, language) for face in _families()))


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
        _trials(face, visit.language),
    )


def _start(face: Face, language: str) -> Markup:
    name, emblem = face.game.name, tag("span.emblem", face.emblem, aria_hidden="true")
    return tag(
        "div.start",
        button([emblem, tag("span", _("Play {game}", game=face.title))], "new", name),
        _trials(face, language),
    )


def _trials(face: Face, language: str) -> Markup:
    name, others = face.game.name, enumerate(face.trial_terms(language))
    usual = button(_("Try it against the computer"), "try", name)
    return tag("div.quiet", usual, (button(label, "try", f"{name} {n}") for n, label in others))


def _families() -> list[Face]:
    return [face for face in FACES.values() if not face.game.variant_of]
