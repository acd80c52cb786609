"""Legal placements in Apalabrados, which need not be words."""

from core.apalabrados.board import ACROSS, DOWN, SQUARES, STAR, neighbours, on_board, step


def free_line(occupied, count, rng):
    """Up to `count` squares on which tiles may be placed together."""
    if not occupied:
        return [step(STAR, ACROSS, offset) for offset in range(count)]
    anchors = [
        s for s in SQUARES if s not in occupied and any(n in occupied for n in neighbours(s))
    ]
    square, direction, line = rng.choice(anchors), rng.choice((ACROSS, DOWN)), []
    while on_board(square) and len(line) < count:
        if square not in occupied:
            line.append(square)
        square = step(square, direction)
    return line
