from core.games import GAMES
from core.matches.match import Chair, Match, Message, Terms


def match_of(match_id, names=("ana", "biel"), said=None):
    """A word match that has yet to start, in which the second player may have said something."""
    chairs = tuple(Chair(number, name, browsers=(name,)) for number, name in enumerate(names))
    chat = (Message(chairs[1], said),) if said else ()
    return Match(match_id, GAMES["apalabrados"], 0, 0, Terms(2, {}), chairs=chairs, chat=chat)
