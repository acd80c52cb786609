"""Text that must stand as it is inside any sentence: a player's name, or a word on the board.

It is isolated, so that a name in Arabic reorders nothing beside it, and a browser that translates
the page leaves it alone. Formatting it into a string leaves Unicode's own isolating marks around
it, which `markup` turns into elements. A player's text never has them: see `core.basics.text.tidy`.
"""

OPEN, CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


class Verbatim(str):
    __slots__ = ()

    def __format__(self, specification: str) -> str:
        return OPEN + super().__format__(specification) + CLOSE


def unmarked(text: str) -> str:
    """For where there can be no elements: a title, an attribute, or a line to share."""
    return text.replace(OPEN, "").replace(CLOSE, "")
