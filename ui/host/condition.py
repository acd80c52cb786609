"""How the server is doing: its disk, its backups, its notices and any damage."""

from collections.abc import Sequence

from markupsafe import Markup

from core.notices.notices import Notices
from core.notices.sender import Answer
from core.store import LITTLE_ROOM, BackupState, Condition, Trouble
from ui.kit.controls import card, hint, link_button, terms_list
from ui.kit.language import N_, _, decimal, ngettext
from ui.kit.markup import Child, tag
from ui.kit.time_ago import ago
from ui.kit.verbatim import Verbatim
from ui.site.paths import BACKUP_PATH
from ui.site.visit import Visit

_DAMAGED_SHOWN = 5
_TROUBLES = {
    Trouble.MISSING: N_("No daily backup: {folder} is missing. Is its disk plugged in?"),
    Trouble.FULL: N_("No daily backup: the disk of {folder} is full."),
    Trouble.FAILED: N_("The daily backup to {folder} failed. See “Latest faults” below."),
}
_FAILURES = {
    Answer.BUSY: N_("The last notice did not get through: the push service is busy."),
    Answer.REFUSED: N_("The push service refused the last notice. Is the server's clock right?"),
    Answer.UNREACHABLE: N_("The last notice did not get through. Is the server on the internet?"),
}


def condition_card(visit: Visit, condition: Condition) -> Markup:
    notices, backup = visit.site.notices, condition.backup
    room = _("{free} free of {size}", free=_size(condition.free), size=_size(condition.size))
    rows: dict[str, Child] = {
        _("Disk"): room,
        _("Last backup"): _last_backup(backup),
        _("Copy on another disk"): Verbatim(backup.folder) if backup.folder else _("None yet"),
        _("Notices"): _notices(notices),
        _("Damaged files"): _files(condition.damaged),
        _("Mended files"): _files(condition.mended),
    }
    return card(
        _("The server"),
        terms_list(rows),
        tag(
            "div.menu", link_button(_("Download a backup"), visit.href(BACKUP_PATH), download=True)
        ),
        hint(_("It holds everyone's matches and chat. Keep it private.")),
    )


def warning_card(visit: Visit, condition: Condition) -> Child:
    warnings = _warnings(condition, visit.site.notices)
    return bool(warnings) and card(None, (tag("p.warning", text) for text in warnings))


def _warnings(condition: Condition, notices: Notices | None) -> list[str]:
    backup, warnings = condition.backup, []
    if condition.free < LITTLE_ROOM:
        warnings.append(_("The disk is nearly full. Once it is, no move can be saved."))
    if backup.trouble:
        warnings.append(_(_TROUBLES[backup.trouble], folder=Verbatim(backup.troubled_folder)))
    if not backup.folder:
        warnings.append(
            _(
                "The backups are on the same card as the data, and would be lost with it. "
                "Download one now and then, or plug in a USB stick and run “sobremesa setup”."
            )
        )
    if condition.damaged:
        warnings.append(
            _("Something is damaged, and no backup has it whole. See “Damaged files” below.")
        )
    if notices and notices.answers and (failure := _FAILURES.get(notices.answers[-1][1])):
        warnings.append(_(failure))
    return warnings


def _size(size: int) -> str:
    number, unit = (size / 1e9, "GB") if size >= 1e9 else (size // 1e6, "MB")
    return f"{decimal(number)}\N{NO-BREAK SPACE}{unit}"


def _last_backup(backup: BackupState) -> Child:
    if backup.made is None:
        return _("None yet")
    return [ago(backup.made), not backup.file and [" · ", _("downloaded")]]


def _notices(notices: Notices | None) -> Child:
    if notices is None:
        return _("Turned off")
    if not (devices := len(notices.subscribers.browsers())):
        return _("No device has asked for them")
    asked = ngettext("On for {count} device", "On for {count} devices", devices)
    if not notices.answers:
        return [tag("div", asked), tag("div", _("None sent since the server started"))]
    taken = sum(answer is Answer.TAKEN for _at, answer in notices.answers)
    tally = _("Got through: {taken} of {sent}", taken=taken, sent=len(notices.answers))
    return [tag("div", asked), tag("div", tally, " · ", ago(notices.answers[-1][0]))]


def _files(names: Sequence[str]) -> Child:
    shown = [tag("div", Verbatim(name)) for name in names[:_DAMAGED_SHOWN]]
    more = len(names) - len(shown)
    return [shown, more > 0 and tag("div", f"+{more}")] if shown else _("None found")
