"""Each person's animal and colour: given in turn, until they choose for themselves."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from core.basics.person import Person
from ui.kit.language import N_
from ui.kit.markup import tag

PREFERENCE = "avatar"
ANIMALS = {
    "🦊": N_("Fox"),
    "🐱": N_("Cat"),
    "🐶": N_("Dog"),
    "🐰": N_("Rabbit"),
    "🐻": N_("Bear"),
    "🐼": N_("Panda"),
    "🦁": N_("Lion"),
    "🐯": N_("Tiger"),
    "🐸": N_("Frog"),
    "🦉": N_("Owl"),
    "🐧": N_("Penguin"),
    "🐨": N_("Koala"),
    "🐙": N_("Octopus"),
    "🐝": N_("Bee"),
    "🦋": N_("Butterfly"),
    "🐬": N_("Dolphin"),
}
HUES = {
    0: N_("Red"),
    28: N_("Orange"),
    50: N_("Yellow"),
    110: N_("Green"),
    175: N_("Turquoise"),
    210: N_("Blue"),
    265: N_("Violet"),
    320: N_("Pink"),
}


class Avatar(NamedTuple):
    animal: str
    hue: int

    @property
    def stored(self) -> str:
        return f"{self.animal} {self.hue}"


EVERY_AVATAR = {each.stored: each for each in (Avatar(a, h) for h in HUES for a in ANIMALS)}


def avatar_of(person: Person | None, name: str) -> Avatar:
    """`name` decides for someone whom the server does not know."""
    chosen = person and EVERY_AVATAR.get(person.preferences.get(PREFERENCE, ""))
    return chosen or _nth((person and person.number) or crc32(name.encode()))


@lru_cache(256)
def picture(avatar: Avatar) -> Markup:
    """A name always stands beside it, so a screen reader is spared the animal."""
    return tag(
        "i.avatar", data_animal=avatar.animal, style=f"--hue:{avatar.hue}", aria_hidden="true"
    )


@lru_cache(256)
def _nth(number: int) -> Avatar:
    """In steps of three, so that neighbours' colours are far apart."""
    laps, animal = divmod(number, len(ANIMALS))
    return Avatar(list(ANIMALS)[animal], list(HUES)[(3 * number + laps) % len(HUES)])
