"""The computer's move."""

from random import Random

from core.apalabrados.view import View
from core.game import Event, Level, Library


def choose(view: View, level: Level, rng: Random, library: Library) -> Event:
    return {"type": "accept" if view.pending else "pass", "seat": view.seat}
