"""A notice in its reader's language, as static/notices/notifier.js takes it."""

import re

from core.basics.tokens import ID_LENGTH
from core.matches.match import Status
from core.notices.news import Alert, AnyNotice, Arrived, Asking, News, Notice
from core.notices.sender import Push
from ui.faces import FACES
from ui.kit.language import LANGUAGES, SOURCE, _, listing, ngettext, speaking
from ui.kit.verbatim import unmarked
from ui.site.device_names import asks_to_be, has_come_in
from ui.site.paths import HOST_PATH, my_path, table_path
from ui.table.during.stalling import warning
from ui.table.names import names_of

# In characters. At four bytes each, a whole message stays under the 4 KB that a service must take.
_LONGEST_TITLE, _LONGEST_BODY = 120, 400
_LINK = re.compile(rf"\S*/[a-z0-9]{{{ID_LENGTH}}}\S*", re.IGNORECASE)


def message_for(push: Push) -> dict[str, object]:
    language = push.language if push.language in LANGUAGES else SOURCE
    with speaking(language):
        title, body, path = _words(push.notice)
    return {
        "title": unmarked(title)[:_LONGEST_TITLE],
        "body": unmarked(body)[:_LONGEST_BODY],
        "lang": language,
        "path": path,
        "waiting": push.waiting,
    }


def _words(notice: AnyNotice | None) -> tuple[str, str, str]:
    """Its title, its body and the page that it opens."""
    match notice:
        case Notice():
            return _title(notice), _body(notice), table_path(notice.match.id)
        case Asking():
            path = HOST_PATH if notice.for_the_host else my_path()
            return "Sobremesa", asks_to_be(notice.agent, notice.name, notice.digits), path
        case Arrived():
            return "Sobremesa", has_come_in(notice.arrival, notice.name), my_path()
        case Alert("backup"):
            return "Sobremesa", _("The daily backup is failing."), HOST_PATH
        case Alert():
            return "Sobremesa", _("The server has found a damaged file."), HOST_PATH
    return "Sobremesa", _("Notices work on this device."), "/"


def _title(notice: Notice) -> str:
    """It still says whose turn it is when a chat message takes the place of the call."""
    match, game = notice.match, FACES[notice.match.game.name].title
    mine = match.chooser == notice.seat
    return " · ".join([_("Your turn"), game] if mine else [game, listing(_others(notice))])


def _body(notice: Notice) -> str:
    match, names = notice.match, names_of(notice.match.chairs)
    match notice.news:
        case News.OFFER:
            return _offer(notice)
        case News.NEW_TERMS:
            return _("Do you accept these settings?")
        case News.START:
            return _("Your match with {names} has begun.", names=listing(_others(notice)))
        case News.REMINDER:
            others = listing(_others(notice))
            return _("Your match with {names} has waited two days for you.", names=others)
        case News.WARNING:
            return warning()
        case News.CHAT:
            chair, text = match.chat[-1]
            # Someone may have pasted a private link, and a locked screen shows this to anyone.
            return f"{names[match.seat_of(chair.id)]}: {_LINK.sub('…', text)}"
        case News.TURN | News.END:
            return _position(notice)


def _offer(notice: Notice) -> str:
    match, offer = notice.match, notice.match.offer
    name = names_of(match.chairs)[match.seat_of(offer["chair"] if offer else match.opener)]
    if offer and offer["kind"] == "rematch":
        return ngettext("{names} wants a rematch.", "{names} want a rematch.", 1, names=name)
    return _("{name} invites you to {game}", name=name, game=FACES[match.game.name].title)


def _position(notice: Notice) -> str:
    match, names = notice.match, names_of(notice.match.chairs)
    face = FACES[match.game.name]
    if match.status is Status.OVER and (outcome := match.outcome):
        ranked = sorted(zip(names, outcome.scores, strict=True), key=lambda result: -result[1])
        scores = ", ".join(f"{name} {face.score(score)}" for name, score in ranked)
        won = outcome.winners == (notice.seat,)
        return " ".join([_("You win!") if won else _("The match is over."), scores])
    if told := face.news(match.view(None), names):
        return told
    if match.resting and (last := match.figures["last"]):
        return face.line(last, names)
    return _("Your match with {names} is waiting for you.", names=listing(_others(notice)))


def _others(notice: Notice) -> list[str]:
    return [name for seat, name in enumerate(names_of(notice.match.chairs)) if seat != notice.seat]
