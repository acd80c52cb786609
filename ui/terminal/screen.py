"""Writing to a terminal that may be a pipe, the journal, or too old for UTF-8."""

import io
import logging
import os
import signal
import sys
import unicodedata
from collections.abc import Sequence


class Mistake(Exception):
    """What the host asked for cannot be done. The message is one line, for them."""


def tolerate_any_text() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)


def discard_output() -> None:
    """Once `| head` has stopped reading, even the flush at exit would fail aloud."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def complain(message: str) -> int:
    """Returns the exit status."""
    print(message, file=sys.stderr)
    return 1


def is_journal() -> bool:
    # A terminal on a desktop inherits the variable too.
    return "JOURNAL_STREAM" in os.environ and not sys.stdout.isatty()


def start_logging() -> None:
    when = "" if is_journal() else "%(asctime)s "  # the journal has its own clock
    logging.basicConfig(
        level=logging.INFO, format=when + "%(message)s", datefmt="%Y-%m-%d %H:%M:%S"
    )


def exit_at_once_on_signals() -> None:
    """While it runs, the web server takes these signals, saves everything and then passes them on.

    Python's own exit would go on to wait for a computer player to finish thinking.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))


def confirm(question: str, *, default: bool = False) -> bool:
    """With nobody there to answer, it is no."""
    try:
        answer = input(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
    except EOFError:
        print()
        return False
    return answer in ("y", "yes", "s", "si", "sí") if answer else default


def count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def print_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [[str(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            cell + " " * (most - _width(cell)) for cell, most in zip(line, widths, strict=True)
        )
        print("  ".join(cells).rstrip())


def _width(text: str) -> int:
    drawn = (char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in drawn)
