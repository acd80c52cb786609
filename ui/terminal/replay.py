"""`sobremesa replay`: play record files through the rules, and say how each ends."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from core import limits
from core.basics.text import tidy
from core.game import Outcome
from core.matches.record import Record, RecordError, read_record


def replay(files: Iterable[Path], *, as_json: bool) -> int:
    """Returns the exit status."""
    status = 0
    for file in files:
        try:
            record = _read(file)
            outcome = record.outcome()
        except RecordError as error:
            status = 1
            where = "not a record" if error.event is None else f"event {error.event}"
            report = {"error": str(error), "event": error.event}
            print(json.dumps(report) if as_json else f"{file}: {where}: {error}")
        else:
            print(json.dumps(asdict(outcome)) if as_json else _describe(file, record, outcome))
    return status


def _read(file: Path) -> Record:
    try:
        with file.open("rb") as opened:
            return read_record(opened.read(limits.RECORD_BYTES + 1))
    except OSError as error:
        raise RecordError(f"cannot read the file: {error.strerror}") from error


def _describe(file: Path, record: Record, outcome: Outcome) -> str:
    names = [tidy(name) for name in record.players]
    winners = [names[seat] for seat in outcome.winners]
    if not outcome.over:
        result = "unfinished"
    elif len(winners) == len(names):
        result = "a draw"
    else:
        result = f"won by {' and '.join(winners)}"
    width = max(map(len, names))
    rows = (
        f"  {name:<{width}} {score:>6}" for name, score in zip(names, outcome.scores, strict=True)
    )
    return "\n".join([f"{file}: {record.game.name}, {result}", *rows])
