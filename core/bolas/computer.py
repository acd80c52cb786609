"""The computer's choice of ball."""

from random import Random

from core.bolas.view import View
from core.game import Event, Level, Library


def choose(view: View, level: Level, rng: Random, library: Library) -> Event:
    return {"type": "play", "seat": view.seat, "ball": rng.choice(view.playable)}
