"""Refusals, in words. Each game brings the words for its own fouls and settings."""

from enum import StrEnum

from core.refusal import Refusal, Why
from ui.kit.language import N_, _, euros
from ui.kit.protocols import FaceLike
from ui.kit.verbatim import Verbatim

_NOT_UNDERSTOOD = N_("That was not understood, so nothing has changed.")

MESSAGES: dict[StrEnum, str] = {
    Why.MALFORMED: _NOT_UNDERSTOOD,
    Why.UNKNOWN_EVENT: _NOT_UNDERSTOOD,
    Why.BAD_SETTING: _NOT_UNDERSTOOD,
    Why.OUT_OF_RANGE: N_("{setting}: write a whole number from {least} to {most}."),
    Why.BAD_AMOUNT: N_("{setting}: write an amount from {least} to {most}."),
    Why.MATCH_OVER: N_("The match is over."),
    Why.NOT_YOUR_TURN: N_("It is not your turn."),
    Why.TOO_LATE: N_("The table had already moved on, so that did not count."),
    Why.NOT_ALLOWED: N_("You cannot do that at this table."),
    Why.NOT_HOST: N_("This page is only for the host."),
    Why.NO_SUCH_TABLE: N_("There is no table at this link."),
    Why.TABLE_FULL: N_("Someone else took the last seat. You can stay and watch."),
    Why.TOO_MANY_SEATED: N_("{count} players are seated. Free a seat first."),
    Why.ALREADY_SEATED: N_("You already have a seat at this table."),
    Why.NAME_AT_TABLE: N_("{name} is already at this table."),
    Why.TERMS_CHANGED: N_("The settings have just changed. Read them and accept again."),
    Why.LINK_SPENT: N_("This link has been used or has expired, or a newer one has replaced it."),
    Why.LINK_REPLACED: N_(
        "This link has been replaced, or is not whole. "
        "In the lobby, tap “I have played here before”."
    ),
    Why.REQUEST_GONE: N_("That request has been answered or withdrawn."),
    Why.NAME_HAS_A_KEY: N_("Someone with your name already has a key. Change your name first."),
    Why.SAY_WHO: N_("Say who you are."),
    Why.TWO_PEOPLE: N_("These two have played each other, so they are not one person."),
    Why.CHOOSE_TWO: N_("Choose two different rows."),
    Why.NO_SUCH_PLAYER: N_("No such player. Check how the name is spelt."),
    Why.NAME_TAKEN: N_("{name} is taken. Choose another name."),
    Why.NAME_ALIKE: N_("Say whether you are {name}."),
    Why.WRONG_CODE: N_("That code is wrong, or has been used, or has expired."),
    Why.TOO_MANY_DEVICES: N_("You have {most} devices. Remove one first, on your page."),
    Why.TOO_MANY_PEOPLE: N_("Too many people have played here. Remove one first, on your page."),
    Why.NOT_INVITING: N_("{name} is not taking invitations from you."),
    Why.TOO_MANY_INVITED: N_(
        "With those invited you are {count}. Choose more seats, or fewer people."
    ),
    Why.TOO_MANY_INVITATIONS: N_("{name} has yet to answer your other invitations."),
    Why.TOO_MANY_STOPPED: N_("You have stopped {most} people. Allow one again in the lobby first."),
    Why.QUEUE_FULL: N_("{most} people are already waiting for the next match."),
    Why.NO_SUCH_CIRCLE: N_("There is no circle at this link. Ask a member for its present one."),
    Why.NOT_A_MEMBER: N_("Only members can see this circle. Ask one of them for its link."),
    Why.NOT_THE_FOUNDER: N_("Only the circle's founder can do that."),
    Why.NOT_A_PARTY: N_("Only whoever pays or is paid, or the founder, can do that."),
    Why.CIRCLE_NAME_MISSING: N_("Write a name for the circle."),
    Why.NAME_IN_CIRCLE: N_(
        "{name} is already a member. If that is you, tap “I have played here before”. If not, "
        "choose another name."
    ),
    Why.CIRCLE_FULL: N_("This circle has no room for another member."),
    Why.TOO_MANY_CIRCLES: N_("You are in {most} circles. Leave one first."),
    Why.NAME_HAS_A_ROW: N_("{name} already has a row here."),
    Why.REMOVED: N_("You were removed from this table's circle, so you cannot sit here."),
    Why.TWO_AMOUNTS: N_("Do you mean {least} or {most}? Write it that way."),
    Why.LEDGER_FULL: N_(
        "This circle's ledger is full. Found another, and enter these balances there."
    ),
    Why.NOT_AN_AMOUNT: N_("Write an amount such as 2.50 or 2,50 €, from 0.01 to 9999.99."),
    Why.DOES_NOT_ADD_UP: N_("The balances must add up to zero. They are out by {cents}."),
    Why.LEDGER_MOVED_ON: N_("Someone has just changed that, so this did not count. Have a look."),
    Why.NAME_MISSING: N_("Write your name."),
    Why.NAME_TOO_LONG: N_("A name can have up to {most} characters."),
    Why.KEY_TOO_SHORT: N_("A key needs at least {least} characters."),
    Why.KEY_TOO_LONG: N_("A key can have up to {most} characters."),
    Why.WRONG_KEY: N_(
        "That is not the key for this name. If you have forgotten it, tap “I have played here "
        "before” and ask your other device or the host."
    ),
    Why.KEY_LOST: N_("This name needs a new key. Ask whoever runs this server for a link."),
    Why.NEEDS_A_KEY: N_("Playing for cents needs a key. Choose one on your page first."),
    Why.NO_SUCH_CODE: N_("No table or screen has that code now."),
    Why.WRONG_PASSWORD: N_("That is not the password for opening tables."),
    Why.TOO_MANY_TRIES: N_("Too many wrong tries. Wait a minute and try again."),
    Why.CHAT_TOO_LONG: N_("A message can have up to {most} characters."),
    Why.CHAT_FULL: N_("This table's chat is full. A new table starts with an empty one."),
    Why.TOO_FAST: N_("Not so fast. Wait a moment and try again."),
    Why.MATCH_TOO_LONG: N_("This match has grown too long to go on. It can still be ended."),
    Why.TOO_MANY_TABLES: N_(
        "You have {most} tables open. Cancel one that has not started, or put a match away."
    ),
    Why.TOO_MANY_WATCHING: N_(
        "Too many people are watching this table. If you have a seat, open it on the device that "
        "you played on, or say who you are in the lobby."
    ),
    Why.SERVER_FULL: N_("This server is full. Try again later."),
    Why.NOT_SAVED: N_(
        "That could not be saved, so nothing has changed. The server's disk may be full."
    ),
    Why.DAMAGED: N_(
        "This cannot be opened, because its file is damaged. Tell whoever runs this server."
    ),
}
_FIELDS: dict[StrEnum, str] = {
    **dict.fromkeys([Why.NAME_MISSING, Why.NAME_TOO_LONG, Why.NAME_AT_TABLE], "name"),
    **dict.fromkeys([Why.NO_SUCH_PLAYER, Why.NAME_TAKEN], "name"),
    **dict.fromkeys([Why.NAME_IN_CIRCLE, Why.NAME_HAS_A_ROW], "name"),
    Why.CIRCLE_NAME_MISSING: "circle",
    Why.WRONG_CODE: "code",
    Why.NO_SUCH_CODE: "letters",
    **dict.fromkeys([Why.KEY_TOO_SHORT, Why.KEY_TOO_LONG, Why.WRONG_KEY], "key"),
    Why.WRONG_PASSWORD: "password",
}


def explain(refusal: Refusal, face: FaceLike | None = None) -> str:
    details: dict[str, object] = dict(refusal.details)
    if "name" in details:
        details["name"] = Verbatim(details["name"])
    if "cents" in details:
        details["cents"] = euros(int(refusal.details["cents"]))
    if face and details.get("setting") in face.setting_names:
        details["setting"] = _(face.setting_names[str(details["setting"])])
    if refusal.code in (Why.BAD_AMOUNT, Why.TWO_AMOUNTS):
        details |= {end: euros(int(refusal.details[end])) for end in ("least", "most")}
    fouls = face.fouls if face else {}
    return _(MESSAGES.get(refusal.code) or fouls.get(refusal.code, _NOT_UNDERSTOOD), **details)


def field_at_fault(refusal: Refusal) -> str | None:
    """The name of the form's field that the player has to put right."""
    named = refusal.details.get("setting") or _FIELDS.get(refusal.code)
    return str(named) if named else None
