"""Names, keys and chat, as people type them."""

import unicodedata

from core import limits
from core.refusal import Why, require

# Emoji and some scripts are spelt with these invisible characters.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_FLAG_TAGS = range(0xE0020, 0xE0080)


def tidy(text: str) -> str:
    """One line, composed, without stray spaces or characters that control a display."""
    kept = "".join(char for char in text if char.isspace() or _harmless(char))
    return " ".join(unicodedata.normalize("NFC", kept).split()).strip(_JOINERS + " ")


def clean_name(text: str) -> str:
    name = tidy(text)
    require(len(name) <= limits.NAME_LENGTH, Why.NAME_TOO_LONG, most=limits.NAME_LENGTH)
    return name


def identity(name: str) -> str:
    """What all the spellings of one name have in common."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
    return "".join(char for char in folded if unicodedata.category(char) != "Cf")


def clean_key(text: str) -> str:
    """Keyboards differ in how they compose accents, and a phone's adds a space after a word."""
    key = unicodedata.normalize("NFC", text).strip()
    require(len(key) >= limits.KEY_LENGTH[0], Why.KEY_TOO_SHORT, least=limits.KEY_LENGTH[0])
    require(len(key) <= limits.KEY_LENGTH[-1], Why.KEY_TOO_LONG, most=limits.KEY_LENGTH[-1])
    return key


def clean_chat(text: str) -> str:
    message = tidy(text)
    require(len(message) <= limits.CHAT_LENGTH, Why.CHAT_TOO_LONG, most=limits.CHAT_LENGTH)
    return message


def _harmless(char: str) -> bool:
    spells = char in _JOINERS or ord(char) in _FLAG_TAGS
    return spells or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
