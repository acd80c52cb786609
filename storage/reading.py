"""A data folder as it is, for the host's commands. It takes no lock and mends nothing."""

from collections.abc import Iterator
from pathlib import Path

from core.circles.circle import Circle
from core.matches.match import Match
from core.matches.summary import Summary, as_damaged, summarise
from storage.checksums import End
from storage.circles import circle_ids, is_complete, names_of, parse_circle, spliced
from storage.files import read_file
from storage.matches.index import index_files, name_for, summary_in
from storage.matches.log import listing, name_of, parse_log, whole_log


class Reading:
    """A running server's index is a little behind its logs, so it is read first."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.ends: dict[str, End] = {}
        self.circle_ends: dict[str, End] = {}
        self.damaged_index: list[str] = []
        for file, database in index_files(folder):
            if database is None:
                self.damaged_index.append(name_for(file))
                continue
            self.circle_ends |= {c["id"]: End(*c["log"]) for c in database.table("circles")}
            for each in database.table("matches"):
                self.ends.setdefault(each["id"], End(*each["log"]))
        self.sizes, deleted = listing(folder)
        known = dict.fromkeys(self.sizes, End()) | self.ends
        self.ends = {key: end for key, end in known.items() if key not in deleted}

    def log(self, match_id: str) -> bytes | None:
        """None if it is damaged or lost."""
        return whole_log(read_file(self.folder / name_of(match_id)), self.ends.get(match_id, End()))

    def match(self, match_id: str) -> Match | None:
        match = parse_log(self.log(match_id) or b"")
        return match if match and match.id == match_id else None

    def summaries(self) -> Iterator[Summary]:
        """In no order, and one at a time: years of them would not fit a Pi's memory."""
        unread = set(self.ends)
        for _, database in index_files(self.folder):
            for document in () if database is None else database.table("matches"):
                if (match_id := document["id"]) in unread:
                    unread.remove(match_id)
                    yield self._up_to_date(summary_in(document), End(*document["log"]))
        yield from map(summarise, filter(None, map(self.match, unread)))

    def circle_ids(self) -> list[str]:
        return circle_ids(self.folder, self.circle_ends)

    def circle_files(self, circle_id: str) -> list[bytes]:
        return [read_file(self.folder / name) for name in names_of(circle_id)]

    def circle(self, circle_id: str) -> Circle | None:
        own, end = self.circle_files(circle_id), self.circle_ends.get(circle_id, End())
        return parse_circle(log) if is_complete(log := spliced(own), own, end) else None

    def _up_to_date(self, summary: Summary, end: End) -> Summary:
        if self.sizes.get(summary["id"]) == end.length:
            return summary
        match = self.match(summary["id"])
        return summarise(match) if match else as_damaged(summary)
