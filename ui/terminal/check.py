"""`sobremesa check`: a line for each thing that a host should be able to rely on."""

import time
from collections.abc import Iterator, Sequence

from core.store import LITTLE_ROOM, BackupState, Inspector, Survey, Trouble
from ui.site.address import local_url
from ui.terminal.check_public import public_findings
from ui.terminal.finding import Finding, Verdict, fault, note, ok
from ui.terminal.probes import NoAnswer, reflect
from ui.terminal.screen import count

_NAMED = 3
_FOR_TROUBLE = {
    Trouble.MISSING: "Plug its disk in.",
    Trouble.FULL: "Make room there.",
    Trouble.FAILED: "Mend that, and restart Sobremesa.",
}


def check(folder: Inspector) -> int:
    """Returns the exit status."""
    status = 0
    for finding in findings(folder):
        print(finding)
        status |= finding.verdict is Verdict.FAULT
    return status


def findings(folder: Inspector) -> Iterator[Finding]:
    if problem := folder.problem():
        yield fault("Folder", problem)
        return
    try:
        flaws = [fault("Folder", flaw) for flaw in folder.flaws()]
        yield from flaws or [ok("Folder", f"{folder.path} is in order.")]
        survey = folder.survey()
        yield from _files(survey)
        yield _disk(folder.free_bytes())
        yield from _backups(folder.backups(), has_matches=survey.logs > 0)
    except OSError as error:
        yield fault("Folder", f"Cannot read it all: {error.strerror}. See who owns it, and dmesg.")
    yield from _server(folder)


def _files(survey: Survey) -> Iterator[Finding]:
    if survey.curable:
        remedy = "The server mends them within a day, or at once if you restart it."
        yield fault("Files", f"Damaged or lost: {_some(survey.curable)}. {remedy}")
    if survey.incurable:
        remedy = (
            "Plug in any disk that has backups, and restart. Or give a match up with "
            "`sobremesa delete-match`, and issue a link or a key again."
        )
        yield fault("Files", f"No backup has these whole: {_some(survey.incurable)}. {remedy}")
    if survey.gaps:
        remedy = "Its page asks its members to check the payments."
        yield fault("Files", f"A circle has lost some lines: {_some(survey.gaps)}. {remedy}")
    if survey.bad_backups:
        yield fault("Files", f"Damaged backups: {_some(survey.bad_backups)}. Delete them.")
    if not (survey.curable or survey.incurable or survey.gaps or survey.bad_backups):
        yield ok("Files", f"{count(survey.logs, 'match', 'matches')} and all else are sound.")
    if survey.mended:
        remedy = "What they held is in damaged/, for you to delete. If it goes on, change the card."
        yield note("Files", f"Found damaged earlier: {_some(survey.mended)}. {remedy}")


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + (f" and {more} more" if more > 0 else "")


def _disk(free: int) -> Finding:
    if free < LITTLE_ROOM:
        return fault("Disk", f"Only {free // 10**6} MB free. Make room: a full disk stops play.")
    return ok("Disk", f"{free / 10**9:.1f} GB free.")


def _backups(state: BackupState, *, has_matches: bool) -> Iterator[Finding]:
    if state.trouble:
        yield fault("Backup", f"{state.detail.rstrip('.')}. {_FOR_TROUBLE[state.trouble]}")
    elif state.made is not None:
        yield ok("Backup", time.strftime("The last is dated %Y-%m-%d.", time.localtime(state.made)))
    elif has_matches:
        yield note(
            "Backup", "None has been made yet. A running server makes one within ten minutes."
        )
    else:
        yield ok("Backup", "There is no match to back up yet.")
    if not state.folder:
        yield note(
            "Copy", "The backups share the data's disk. Plug in a stick, and run `sobremesa setup`."
        )


def _server(folder: Inspector) -> Iterator[Finding]:
    start = "Start it, or see why it stopped: journalctl -u sobremesa"
    noted = folder.last_address()
    if noted is None:
        yield fault("Server", f"It has not run on this folder. {start}")
        return
    url = local_url(noted["host"], noted["port"])
    try:
        here = reflect(url)
    except NoAnswer as error:
        if error.status:
            remedy = "After an upgrade, restart Sobremesa. Otherwise another program has its port."
            yield fault("Server", f"{url} answers, but not as this version does. {remedy}")
        else:
            yield fault("Server", f"Nothing answers at {url} ({error}). {start}")
        return
    if here.folder != folder.folder_id():
        remedy = "Restart it if this one was replaced, or give this command its --data."
        yield fault("Server", f"The one at {url} holds another folder. {remedy}")
        return
    yield ok("Server", f"Up at {url}.")
    if noted["public_url"]:
        yield from public_findings(noted["public_url"], url, here.run)
