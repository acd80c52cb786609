"""How each game in `core.games` looks."""

from ui.apalabrados.face import APALABRADOS
from ui.bolas.face import BOLAS, BOLAS_FOR_FUN

FACES = {face.game.name: face for face in [BOLAS, BOLAS_FOR_FUN, APALABRADOS]}
