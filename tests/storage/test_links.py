import os

import pytest

from storage.links import LinkFiles
from tests.safety.rigged import contents

pytestmark = pytest.mark.anyio


async def test_a_link_works_for_its_own_subject_until_it_is_replaced_or_voided(tmp_path):
    links = LinkFiles(tmp_path)
    old, new, other = [await links.issue(subject) for subject in ("seat", "seat", "key")]
    valid = [await links.is_valid("seat", secret) for secret in (old, new, other, "")]
    assert valid == [False, True, False, False]
    await links.void("seat")
    assert not await links.is_valid("seat", new)


async def test_what_is_stored_is_not_the_link_and_does_not_work_as_one(tmp_path):
    links = LinkFiles(tmp_path)
    secret = await links.issue("seat")
    (stored,) = contents(tmp_path).values()
    assert secret not in stored.decode()
    assert not await links.is_valid("seat", stored.decode())


async def test_a_spent_link_is_off_the_disk_before_anyone_is_answered(tmp_path, monkeypatch):
    links, folder, synced = LinkFiles(tmp_path), tmp_path / "links", []
    await links.issue("seat")
    monkeypatch.setattr(
        os, "fsync", lambda d: synced.append((os.fstat(d).st_ino, contents(folder)))
    )
    await links.void("seat")
    assert synced == [(folder.stat().st_ino, {})]
