"""All that a data folder holds. Backup, restore and the folder's own checks go by this list."""

import os
from dataclasses import dataclass
from enum import Enum, auto
from fnmatch import fnmatchcase
from pathlib import Path

MARKER, LOCK, ADDRESS, NOTES = "format.json", "lock", "address.json", "notes.json"
MATCHES, INDEX, CIRCLES = "matches", "index", "circles"
PEOPLE, PUSH, HOST = "people.json", "push.json", "host.json"
WORDS, DAMAGED, LINKS, BACKUPS = "words", "damaged", "links", "backups"
LAST_BACKUP, DAILY_BACKUPS, FAULTS = "last-backup.json", "daily-backups.json", "faults.json"
LOG, DELETED = ".jsonl", ".deleted"
WORD_LISTS, AFFIXES = (".txt", ".csv", ".tsv", ".dic", ".json", ".lst"), ".aff"


def spare_of(name: str) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"{stem}.spare.{suffix}"


class Fate(Enum):
    """What a backup and its restoring do with an item."""

    SAVED = auto()
    CLEARED = auto()
    """In no backup, and a restore moves it aside, since it speaks of the data before."""
    LEFT = auto()
    """It belongs to this machine."""


@dataclass(frozen=True)
class Item:
    name: str
    fate: Fate
    pattern: str | None = None
    """For a folder: the files in it that count."""
    telltale: bool = False
    """A folder that has it is Sobremesa's."""
    made_at_start: bool = False
    suffixes: tuple[str, ...] = ("",)
    """Its files end in one of these, in either case."""

    def counts(self, file: str) -> bool:
        return fnmatchcase(file, self.pattern or self.name) and file.lower().endswith(self.suffixes)

    def names(self, folder: Path) -> list[str]:
        """Of its files, from the data folder."""
        path = folder / self.name
        if not self.pattern:
            return [self.name] if path.is_file() else []
        if not path.is_dir():
            return []
        with os.scandir(path) as entries:
            files = (each.name for each in entries if self.counts(each.name) and each.is_file())
            return [f"{self.name}/{file}" for file in sorted(files)]


# In the order in which a backup reads them: the index before the logs, so that it is never ahead of
# them, and the people after, since a person is saved before they sit down.
CONTENTS = (
    Item(MARKER, Fate.SAVED, telltale=True),
    Item(INDEX, Fate.SAVED, "[!.]*.json", made_at_start=True),
    Item(MATCHES, Fate.SAVED, "[!.]*", made_at_start=True, suffixes=(LOG, DELETED)),
    Item(CIRCLES, Fate.SAVED, f"[!.]*{LOG}", made_at_start=True),
    *(Item(name, Fate.SAVED) for each in (PEOPLE, PUSH) for name in (each, spare_of(each))),
    Item(WORDS, Fate.SAVED, "[!.]*", made_at_start=True, suffixes=(*WORD_LISTS, AFFIXES)),
    Item(DAMAGED, Fate.SAVED, "[!.]*"),
    Item(LINKS, Fate.CLEARED, "[!.]*"),  # a private link that has been spent must not come back
    Item(HOST, Fate.CLEARED),  # nor a host who has been revoked
    Item(spare_of(HOST), Fate.CLEARED),
    Item(NOTES, Fate.CLEARED),
    Item(LAST_BACKUP, Fate.CLEARED),
    Item(DAILY_BACKUPS, Fate.CLEARED),  # so the stick's backups of the data before are left alone
    Item(BACKUPS, Fate.LEFT, "[!.]*"),
    Item(FAULTS, Fate.LEFT),
    Item(ADDRESS, Fate.LEFT),
    Item(LOCK, Fate.LEFT, telltale=True),
)
EARLIER = (
    Item("live", Fate.SAVED, f"*{LOG}", telltale=True),
    Item("done", Fate.SAVED, f"*{LOG}", telltale=True),
    Item("people", Fate.SAVED, "[1-9]*.json"),
    Item("players.json", Fate.SAVED, telltale=True),
    Item("players.spare.json", Fate.SAVED),
    Item("subscribers", Fate.SAVED, "[!.]*.json"),
    Item("push-key.json", Fate.SAVED),
    Item("register", Fate.CLEARED, "*"),
    Item("matches.json", Fate.CLEARED),
    Item("tickets", Fate.CLEARED, "[!.]*"),
)
"""What only a folder or a backup of formats 1 to 3 has."""


def saved() -> list[Item]:
    return [item for item in (*EARLIER, *CONTENTS) if item.fate is Fate.SAVED]
