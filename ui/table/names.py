"""What players are called on screen."""

from collections.abc import Sequence

from core.basics.text import identity
from core.game import Level
from core.matches.match import Chair
from core.matches.summary import Summary
from ui.kit.language import N_, _
from ui.kit.verbatim import Verbatim

Names = Sequence[str]
"""By seat."""

LEVELS = {
    Level.EASY: N_("Easy"),
    Level.FAIR: N_("Fair"),
    Level.STRONG: N_("Strong"),
    Level.EVEN: N_("Even"),
}


COMPUTERS = {
    Level.EASY: ("Pipa", "Chufa", "Miga", "Pasa", "Nuez"),
    Level.FAIR: ("Churro", "Flan", "Bollo", "Oblea", "Yema"),
    Level.STRONG: ("Turrón", "Orujo", "Anís", "Moka", "Cacao"),
    Level.EVEN: ("Sorbete", "Menta", "Canela", "Limón", "Miel"),
}
"""After what comes to the table when the meal is over."""


def names_of(chairs: tuple[Chair, ...]) -> tuple[str, ...]:
    return tuple(_name(chair, chairs) for chair in chairs)


def names_in(summary: Summary) -> tuple[str, ...]:
    chairs = (
        Chair(seat["chair"], seat["name"], computer=Level(level) if level else None)
        for seat in summary["seats"]
        for level in [seat["computer"]]
    )
    return names_of(tuple(chairs))


def _name(chair: Chair, chairs: Sequence[Chair]) -> str:
    """The nameless go by arrival, so that the draw does not rename them."""
    if chair.name:
        return Verbatim(chair.name)
    alike = sorted(other.id for other in chairs if bool(other.computer) == bool(chair.computer))
    number = alike.index(chair.id)
    if chair.computer:
        rounds, place = divmod(number, len(own := COMPUTERS[chair.computer]))
        name = own[place] + "*" * rounds
    else:
        name = _("Player {letter}", letter=chr(ord("A") + number))
    # Someone may have typed that very name.
    while any(identity(other.name) == identity(name) for other in chairs):
        name += "*"
    return name
