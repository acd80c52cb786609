"""A data folder with something of everything in it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.client import Browser

ODD_NAME = "../Ñu 李 *"


class Evening(NamedTuple):
    data: Path
    finished: str
    """Bolas, between Ana and the player with the odd name."""
    playing: str
    """Apalabrados, between Cris and the computer."""
    waiting: str
    """Bolas, where only Ana has sat down."""


def hold_an_evening(server):
    with ThreadPoolExecutor(1) as thread:  # the test that asks may have an event loop running
        return Evening(server.data, *thread.submit(asyncio.run, _play(server.url)).result())


def id_of(tab):
    return tab.link.rpartition("/")[2]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


async def _play(url):
    async with Browser(url) as ana, Browser(url) as odd:
        finished = await ana.open_table("bolas", name="Ana", players="2")
        guest = await odd.sit(finished.link, ODD_NAME)
        await asyncio.gather(finished.play_out(Random(1)), guest.play_out(Random(2)))
        playing = await ana.open_table("apalabrados", name="Cris", opponents="other")
        await playing.until(lambda: playing.can_move)
        waiting = await ana.open_table("bolas", name="Ana")
        return [id_of(tab) for tab in (finished, playing, waiting)]
