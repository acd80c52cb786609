"""Text as people type it and as their editors save it."""

import re
import unicodedata

from core import limits
from core.refusal import Why, require

# Emoji and some scripts are spelt with these invisible characters.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_FLAG_TAGS = range(0xE0020, 0xE0080)
# Letters and marks that draw nothing: fillers, and the selectors that make a symbol an emoji.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def decode(data: bytes) -> str | None:
    """None if it is not text."""
    from charset_normalizer import from_bytes  # only now, since few commands need it

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"]).best()
    return None if best is None else str(best)


def tidy(text: str) -> str:
    """One line, composed, without stray spaces or characters that control a display."""
    kept = "".join(char for char in text if char.isspace() or _harmless(char))
    return " ".join(unicodedata.normalize("NFC", kept).split()).strip(_JOINERS + " ")


def clean_name(text: str) -> str:
    name = tidy(text)
    require(len(name) <= limits.NAME_LENGTH, Why.NAME_TOO_LONG, most=limits.NAME_LENGTH)
    return name if identity(name) else ""


def identity(name: str) -> str:
    """What all the spellings of one name have in common."""
    seen = "".join(c for c in _BLANK.sub("", tidy(name)) if unicodedata.category(c) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", seen).casefold())
    return " ".join(folded.replace("’", "'").split())  # some phones curl an apostrophe


def likeness(name: str) -> str:
    """What a name has in common with the same one typed without its accents."""
    decomposed = unicodedata.normalize("NFD", identity(name))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def clean_key(text: str) -> str:
    """Keyboards differ in how they compose accents, and a phone's adds a space after a word."""
    key = unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()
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
