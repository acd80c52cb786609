import re
from types import SimpleNamespace

import pytest

from core.notices.sender import Answer
from core.store import BackupState, Condition, Trouble
from ui.host.condition import condition_card, warning_card

ON_A_STICK = BackupState(1, "a", "/mnt/usb", None, "/mnt/usb", "")
WELL = Condition(21_400_000_000, 32_000_000_000, ON_A_STICK, [], [])


def shown(card, condition=WELL, notices=None):
    visit = SimpleNamespace(site=SimpleNamespace(notices=notices), href=str)
    return " ".join(re.sub("<[^>]*>", " ", card(visit, condition) or "").split())


def test_a_server_that_is_well_has_no_warning():
    assert shown(warning_card) == ""
    assert "Disk 21.4 GB free of 32 GB" in shown(condition_card)
    assert "another disk /mnt/usb Notices Turned off Damaged files None" in shown(condition_card)


@pytest.mark.parametrize("trouble", Trouble)
def test_every_trouble_with_backups_has_its_words(trouble):
    troubled = WELL._replace(backup=WELL.backup._replace(trouble=trouble))
    assert "/mnt/usb" in shown(warning_card, troubled)


def test_a_disk_is_called_nearly_full_in_time():
    low = WELL._replace(free=150_000_000)
    assert ("nearly full" in shown(warning_card, low), "150 MB" in shown(condition_card, low)) == (
        True,
        True,
    )


def test_much_damage_takes_little_room():
    damaged = WELL._replace(damaged=[f"damaged/{number}" for number in range(100)])
    assert "damaged/4 +95" in shown(condition_card, damaged)


def test_only_the_latest_notice_raises_a_warning():
    subscribers = SimpleNamespace(browsers=lambda: ["one"])
    notices = SimpleNamespace(subscribers=subscribers, answers=[(1, Answer.UNREACHABLE)])
    assert "on the internet?" in shown(warning_card, notices=notices)
    notices.answers.append((2, Answer.TAKEN))
    assert shown(warning_card, notices=notices) == ""
    assert "On for 1 device Got through: 1 of 2" in shown(condition_card, notices=notices)


def test_the_host_is_told_while_no_backup_leaves_the_card():
    assert "same card" in shown(warning_card, WELL._replace(backup=ON_A_STICK._replace(folder="")))
