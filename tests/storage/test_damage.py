"""The short form of the damage in `make soak`."""

from collections import Counter
from random import Random
from unittest.mock import patch

import pytest

from storage import checksums
from tests.storage.damage import WAYS, Club

pytestmark = pytest.mark.usefixtures("quick_disk")


@pytest.fixture(scope="module", params=[True, False], ids=["backed up", "never backed up"])
def club(request, tmp_path_factory):
    with patch("os.fsync"), patch("storage.circles.FOLD_AGAIN_AFTER", 3):
        return Club(tmp_path_factory.mktemp("damage"), backed_up=request.param)


@pytest.mark.parametrize("way", WAYS)
def test_whatever_happens_to_one_file_it_is_whole_again_or_named(club, way):
    rng = Random(way)
    logs = [name for name in club.files if name.startswith("matches/")]
    ends = Counter(club.suffer(name, way, rng) for name in [*club.kinds(), *rng.sample(logs, 3)])
    assert ends["whole"] > 10


def test_it_notices_a_store_that_believes_what_it_reads(club, monkeypatch):
    monkeypatch.setattr(checksums.End, "is_in", lambda end, data: True)
    name = max((name for name in club.files if name.startswith("matches/")), key=club.files.get)
    with pytest.raises(AssertionError):
        [club.suffer(name, "a missing end", Random(seed)) for seed in range(20)]
