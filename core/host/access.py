"""Who the host is: the one person who has used the latest link from `sobremesa host-link`."""

import logging
from dataclasses import replace

from core.basics.person import Person
from core.basics.text import clean_name, identity
from core.host.tools import HostTools
from core.live.lobby import Lobby
from core.notices.subscribers import Subscribers
from core.people.recognition import arriving, newcomer, people_at, settle
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require
from core.store import HOST_LINK, Host, HostFolder

logger = logging.getLogger(__name__)


class HostAccess:
    def __init__(self, lobby: Lobby, folder: HostFolder, subscribers: Subscribers) -> None:
        self._people, self._links = lobby.services.people, lobby.services.links
        self._folder = folder
        self._tools = HostTools(lobby, folder, subscribers)

    def host_at(self, browser: str) -> Person | None:
        """On any device of theirs, but on one that others share only if the link was used there."""
        host, here = self._folder.host(), self._people.on(browser)
        if host is None or (len(here) > 1 and browser != host.browser):
            return None
        return next((person for person in here if host.person in person.ids), None)

    def tools_at(self, browser: str) -> HostTools | None:
        """To be asked for at each use: another process may revoke the host at any instant."""
        return self._tools if self.host_at(browser) else None

    def tools(self, browser: str) -> HostTools:
        if tools := self.tools_at(browser):
            return tools
        raise Refusal(Why.NOT_HOST)

    async def is_valid(self, secret: str) -> bool:
        return await self._links.is_valid(HOST_LINK, secret)

    async def take(self, visitor: Visitor, secret: str, person_id: str, name: str) -> None:
        """As one of those at this browser. With no id, as someone who has not played here.

        Whoever has no name must give one: the nameless are taken for the next to sit down.
        """
        async with self._people.writing:
            require(await self.is_valid(secret), Why.LINK_SPENT)
            person = self._chosen(visitor, person_id)
            if not person.name:
                person = replace(person, name=clean_name(name))
                require(identity(person.name), Why.NAME_MISSING)
            await settle(self._people, [visitor.browser])
            await self._people.save(person)
            await self._folder.appoint(Host(person.id, visitor.browser))
            await self._links.void(HOST_LINK)
        logger.info("The host's link was used")

    def _chosen(self, visitor: Visitor, person_id: str) -> Person:
        if not (here := people_at(self._people, visitor.browser)):
            return arriving(newcomer(""), visitor)
        for person in here:
            if person_id in person.ids:
                return person
        raise Refusal(Why.TOO_LATE)
