"""The host's powers, which belong to the devices where a host's link was used."""

import logging
from dataclasses import replace

from core.basics.person import Person
from core.basics.text import clean_name, identity
from core.host.tools import HostTools
from core.live.lobby import Lobby
from core.notices.subscribers import Subscribers
from core.people.arriving import arriving, newcomer
from core.people.requests import Requests
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require
from core.store import FURTHER_HOST_LINK, HOST_LINK, Host, HostFolder

logger = logging.getLogger(__name__)


class HostAccess:
    def __init__(
        self, lobby: Lobby, folder: HostFolder, subscribers: Subscribers, requests: Requests
    ) -> None:
        self._people, self._links = lobby.services.people, lobby.services.links
        self._folder = folder
        self._tools = HostTools(lobby, folder, subscribers, requests)

    def browsers(self) -> list[str]:
        """A device that is put out as lost stops being the host's too."""
        hosts = self._folder.hosts()
        return [
            each.browser for each in hosts if each.browser in self._people.browsers_of(each.person)
        ]

    def tools_at(self, browser: str) -> HostTools | None:
        """To be asked for at each use: another process may revoke the host at any instant."""
        return self._tools if browser in self.browsers() else None

    def tools(self, browser: str) -> HostTools:
        if tools := self.tools_at(browser):
            return tools
        raise Refusal(Why.NOT_HOST)

    async def subject_of(self, secret: str) -> str:
        """Refuses a secret that is in no host's link."""
        for subject in (HOST_LINK, FURTHER_HOST_LINK):
            if await self._links.is_valid(subject, secret):
                return subject
        raise Refusal(Why.LINK_SPENT)

    async def take(self, visitor: Visitor, secret: str, person_id: str, name: str) -> None:
        """As one of those at this browser. With no id, as someone who has not played here.

        Whoever has no name must give one: the nameless are taken for the next to sit down.
        """
        async with self._people.writing:
            subject, person = await self.subject_of(secret), self._chosen(visitor, person_id)
            if not person.name:
                person = replace(person, name=clean_name(name))
                require(identity(person.name), Why.NAME_MISSING)
            await self._people.save(person)
            staying = self._folder.hosts() if subject == FURTHER_HOST_LINK else []
            await self._folder.appoint([*staying, Host(person.id, visitor.browser)])
            for each in {subject, FURTHER_HOST_LINK}:
                await self._links.void(each)
        logger.info("The host's link was used")

    def _chosen(self, visitor: Visitor, person_id: str) -> Person:
        if not self._people.on(visitor.browser):
            return arriving(newcomer(""), visitor)
        return self._people.own(visitor.browser, person_id)
