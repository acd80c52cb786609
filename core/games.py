"""The games that a table can play."""

from core.apalabrados.game import APALABRADOS
from core.bolas.game import BOLAS
from core.game import AnyGame

_ALL: list[AnyGame] = [BOLAS, APALABRADOS]
GAMES = {game.name: game for game in _ALL}
