"""The browsers that ask to be someone, and wait for the host's yes."""

from core.host.tools import HostTools
from core.people.requests import Request
from ui.host.rows import person_lines, rows
from ui.kit.controls import Sheet, button, buttons, card
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.site.device_names import asks_to_be


def requests_card(tools: HostTools) -> Child:
    def row(request: Request) -> Child:
        no = button(_("Refuse"), "turn_down", request.id)
        yes = button(_("Let them in"), "ask_let_in", request.id, main=True)
        return tag("li.way", _words(tools, request), buttons(no, yes), id=f"request-{request.id}")

    waiting = list(map(row, tools.requests()))
    return bool(waiting) and card(_("Asking to come back"), rows(waiting))


def request_sheet(tools: HostTools, request_id: str) -> Sheet | None:
    for request in (each for each in tools.requests() if each.id == request_id):
        warning = _("Say yes only if that person has told you this number themselves.")
        body = [
            _words(tools, request),
            tag("p.code", request.digits, translate="no"),
            tag("p.warning", warning),
            button(_("Yes, let it in"), "let_in", request.id, main=True),
        ]
        return Sheet(_("Asking to come back"), body)
    return None


def _words(tools: HostTools, request: Request) -> Child:
    person = tools.person(request.person)
    return person is not None and [
        tag("p", asks_to_be(request.visitor.agent, person.name, request.digits)),
        tag("div.entry", person_lines(person, tools.latest_of(person))),
    ]
