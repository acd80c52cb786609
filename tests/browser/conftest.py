import uuid

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.hasty import Hasty
from tests.browser.people import NO_MOMENT, NO_PUSH_SERVICE, PHONE, Person
from tests.browser.tables import words_table
from tests.chromium import launch
from tests.server import Server


# Not for the session: while Playwright runs, no other test can have an event loop.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def person(chromium):
    """Makes people, by default on a phone and in English. No page of theirs may throw."""
    people = []

    def make(name, device=PHONE, *, unique=False, polite=True, twice=None, **options):
        """A `unique` name is for Bolas on the shared server, where a name is taken for good.

        A `polite` person never taps late, and so need not wait out the moment that guards a tap.
        One who taps `twice` does so that many milliseconds apart.
        """
        polite = polite and not twice
        # With no graphics card, animations take a fifth of the tests' time.
        usual = {"locale": "en", "reduced_motion": "reduce" if polite else "no-preference"}
        context = chromium.new_context(**usual | device | options)
        name += uuid.uuid4().hex[:4] if unique else ""
        context.add_init_script(NO_PUSH_SERVICE)
        if polite:
            context.add_init_script(NO_MOMENT)
        people.append(Hasty(context, name, twice) if twice else Person(context, name))
        return people[-1]

    yield make
    for someone in people:
        someone.context.close()
    assert [error for someone in people for error in someone.errors] == []


@pytest.fixture
def own_server(tmp_path):
    """For a test that restarts it, or that needs names and a lobby to itself."""
    with Server(tmp_path) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def words(server, person):
    """Two people on phones, just after the draw: the link, whoever starts, and their opponent."""
    return words_table(server, person("Ana"), person("Biel"))
