"""Unguessable names and secrets."""

import hashlib
import secrets

# Lower case and no punctuation, so that a link survives chat apps and being read aloud.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
ID_LENGTH = 20
SECRET_LENGTH = 32
CODE_LENGTH = 8


def new_id() -> str:
    return _random(ID_LENGTH)


def derived_id(secret: str) -> str:
    """Always the same for one secret, and as hard to guess as it is."""
    digest = hashlib.sha256(secret.encode()).digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:ID_LENGTH])


def new_secret() -> str:
    return _random(SECRET_LENGTH)


def new_code() -> str:
    """Short enough to type, so it must expire soon and guesses must be slowed."""
    return _random(CODE_LENGTH)


def is_id(text: str) -> bool:
    return len(text) == ID_LENGTH and not text.strip(_ALPHABET)


def is_secret(text: str) -> bool:
    return len(text) == SECRET_LENGTH and not text.strip(_ALPHABET)


def fingerprint(secret: str) -> str:
    """What is stored in place of a secret. It is long and random, so a quick hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
