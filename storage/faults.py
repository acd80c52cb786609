"""The latest faults in the log, kept on the card, since a Pi's journal is lost at a reboot."""

import logging
import traceback
from collections.abc import Callable
from pathlib import Path

from core.basics.throttle import Throttle
from core.limits import REQUESTS
from core.store import Fault
from storage.contents import FAULTS
from storage.notes import read_note, write_note

KEPT, _LONGEST = 20, 300


class FaultLog(logging.Handler):
    """It hears what is logged while the folder opens, and writes only once that is held."""

    def __init__(self, folder: Path) -> None:
        super().__init__(logging.WARNING)
        self.latest = [Fault(*each) for each in read_note(folder, FAULTS).get("faults", ())]
        """The newest last, and each text once."""
        self._folder, self._saved = folder, self._texts()
        self._is_held: Callable[[], bool] = lambda: False
        self._is_writing = False
        """A write that fails is logged, and that must not start another."""
        self._writes = Throttle(REQUESTS)

    def keep_while(self, is_held: Callable[[], bool]) -> None:
        self._is_held = is_held
        self.save()

    def emit(self, record: logging.LogRecord) -> None:
        text = _told(record)
        others = (fault for fault in self.latest if fault.text != text)
        self.latest = [*others, Fault(int(record.created), text)][-KEPT:]
        if self._texts() != self._saved and self._writes.take(None):
            self.save()

    def save(self) -> None:
        """Only for a new fault: one that repeats must not wear the card."""
        if self._texts() != self._saved and not self._is_writing and self._is_held():
            self._saved, self._is_writing = self._texts(), True
            write_note(self._folder, FAULTS, {"faults": self.latest})
            self._is_writing = False

    def _texts(self) -> set[str]:
        return {fault.text for fault in self.latest}


def _told(record: logging.LogRecord) -> str:
    """Of an exception, only its kind and place: its message could name a piece or a link."""
    _, error, frames = record.exc_info or (None, None, None)
    message = record.getMessage().partition("\n")[0]
    if error is None:
        return message[:_LONGEST]
    place = [f"{Path(at.filename).name}:{at.lineno}" for at in traceback.extract_tb(frames)[-1:]]
    return " ".join(["Unexpected", type(error).__name__, *place])
