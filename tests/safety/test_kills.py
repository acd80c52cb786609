"""The short form of `make soak`."""

import pytest

from tests.soak import survive_kills

pytestmark = pytest.mark.anyio

FORGETS_TO_SAVE = """
import storage.matches.log
save = storage.matches.log.LogFile.append
async def append(log, line):
    if line["entries"][0]["do"] != "event":
        await save(log, line)
storage.matches.log.LogFile.append = append
"""


async def test_every_move_that_a_player_saw_outlives_a_kill_and_every_match_goes_on(tmp_path):
    await survive_kills(tmp_path, kills=3, seed=1)


async def test_the_soak_notices_a_server_that_shows_a_move_it_has_not_saved(tmp_path):
    with pytest.raises((AssertionError, ExceptionGroup)) as failure:
        await survive_kills(tmp_path, kills=1, seed=1, prelude=FORGETS_TO_SAVE)
    assert "a move that a player saw was lost" in repr(failure.value)
