"""A word list, packed for a computer player."""


class WordGraph:
    pass
