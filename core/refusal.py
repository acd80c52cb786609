"""How everything in core says no: with a code, which the interface puts into words."""

from enum import StrEnum, auto


class Refusal(Exception):
    """An action was not allowed, and nothing has changed."""

    def __init__(self, code: StrEnum, **details: int | str) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        details = ", ".join(f"{name}: {value}" for name, value in self.details.items())
        return self.code.replace("_", " ") + (f" ({details})" if details else "")


class Why(StrEnum):
    """Reasons that hold in every game. Each game has its own `Foul` for the rest."""

    # Events and settings
    MALFORMED = auto()
    UNKNOWN_EVENT = auto()
    BAD_SETTING = auto()
    OUT_OF_RANGE = auto()
    BAD_AMOUNT = auto()
    MATCH_OVER = auto()
    NOT_YOUR_TURN = auto()
    TOO_LATE = auto()
    # Seats
    NOT_ALLOWED = auto()
    NO_SUCH_TABLE = auto()
    TABLE_FULL = auto()
    TOO_MANY_SEATED = auto()
    ALREADY_SEATED = auto()
    NAME_AT_TABLE = auto()
    TERMS_CHANGED = auto()
    LINK_SPENT = auto()
    NO_SUCH_CODE = auto()
    # People and their devices
    NO_SUCH_PLAYER = auto()
    NAME_TAKEN = auto()
    NAME_ALIKE = auto()
    NAME_HAS_A_KEY = auto()
    SAY_WHO = auto()
    TWO_PEOPLE = auto()
    WRONG_CODE = auto()
    LINK_REPLACED = auto()
    REQUEST_GONE = auto()
    TOO_MANY_DEVICES = auto()
    TOO_MANY_PEOPLE = auto()
    NOT_HOST = auto()
    # Invitations
    NOT_INVITING = auto()
    TOO_MANY_INVITED = auto()
    TOO_MANY_INVITATIONS = auto()
    TOO_MANY_STOPPED = auto()
    # Evenings and circles
    QUEUE_FULL = auto()
    NO_SUCH_CIRCLE = auto()
    NOT_A_MEMBER = auto()
    NOT_THE_FOUNDER = auto()
    NOT_A_PARTY = auto()
    CIRCLE_NAME_MISSING = auto()
    NAME_IN_CIRCLE = auto()
    CHOOSE_TWO = auto()
    CIRCLE_FULL = auto()
    TOO_MANY_CIRCLES = auto()
    NAME_HAS_A_ROW = auto()
    REMOVED = auto()
    LEDGER_FULL = auto()
    NOT_AN_AMOUNT = auto()
    TWO_AMOUNTS = auto()
    DOES_NOT_ADD_UP = auto()
    LEDGER_MOVED_ON = auto()
    # Names and keys
    NAME_MISSING = auto()
    NAME_TOO_LONG = auto()
    KEY_TOO_SHORT = auto()
    KEY_TOO_LONG = auto()
    WRONG_KEY = auto()
    KEY_LOST = auto()
    NEEDS_A_KEY = auto()
    WRONG_PASSWORD = auto()
    TOO_MANY_TRIES = auto()
    # Limits and faults
    CHAT_TOO_LONG = auto()
    CHAT_FULL = auto()
    TOO_FAST = auto()
    MATCH_TOO_LONG = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_WATCHING = auto()
    SERVER_FULL = auto()
    NOT_SAVED = auto()
    DAMAGED = auto()


def require(condition: object, code: StrEnum, **details: int | str) -> None:
    if not condition:
        raise Refusal(code, **details)
