"""The games that a table can play."""

from core.apalabrados.game import APALABRADOS
from core.bolas.game import BOLAS, BOLAS_FOR_FUN
from core.game import AnyGame

_ALL: list[AnyGame] = [BOLAS, BOLAS_FOR_FUN, APALABRADOS]
GAMES = {game.name: game for game in _ALL}
