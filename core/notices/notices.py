"""From a commit to the browsers that should hear of it."""

import asyncio
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from core import limits
from core.basics.person import Person
from core.basics.subscriber import Subscription
from core.basics.throttle import Throttle
from core.live.lobby import Lobby
from core.matches.match import Match
from core.matches.summary import Summary, is_put_away, seats_held, waits_for
from core.matches.view import view_of
from core.notices.attention import Attention
from core.notices.news import AnyNotice, Arrived, Asking, News, Notice, has_to_act, news_of
from core.notices.outbox import Outbox
from core.notices.reminders import Reminders
from core.notices.sender import Answer, Push, PushSender, Receipt
from core.notices.subscribers import Subscribers
from core.people.requests import Request
from core.refusal import Refusal, Why, require
from core.store import PushStore

ROUND = 900.0
"""The seconds between two searches for reminders."""
_STRANGER = ""


class Notices:
    def __init__(self, lobby: Lobby, store: PushStore, sender: PushSender) -> None:
        self.sender = sender
        self.subscribers = Subscribers(store)
        self.attention = Attention()
        self.answers: deque[tuple[int, Answer]] = deque(maxlen=20)
        """The latest from the push services, with their times, for the host."""
        self._lobby, self._people = lobby, lobby.services.people
        self._outbox = Outbox()
        self._reminders = Reminders()
        self._tests = Throttle(limits.REQUESTS)
        self._removals: set[asyncio.Task[None]] = set()
        lobby.services.listeners.add(self._hear)
        self._people.watchers += [self._forget_removed, self._tell_of_arrivals]

    def may_subscribe(self, browser: str) -> bool:
        return bool(self._people.on(browser) or self._people.unfinished_of(browser))

    async def subscribe(self, browser: str, subscription: Subscription, language: str) -> None:
        require(self.may_subscribe(browser), Why.NOT_ALLOWED)
        require(self.sender.accepts(subscription), Why.MALFORMED, field="subscription")
        await self.subscribers.add(browser, subscription, language)

    async def test(self, browser: str) -> Answer:
        require(self._tests.take(browser), Why.TOO_FAST)
        if self._outbox.quiet_for(browser):
            return Answer.BUSY
        receipt = await self._deliver(browser, None)
        self._outbox.heed(browser, receipt)
        return receipt.answer

    def tell_of_request(self, request: Request, hosts: Iterable[str]) -> None:
        if person := self._people.get(request.person):
            asking = Asking(person.id, person.name, request.visitor.agent, request.digits, False)
            self.post_to(person.browsers, asking)
            self.post_to({*hosts} - {*person.browsers}, asking._replace(for_the_host=True))

    def post_to(self, browsers: Iterable[str], notice: AnyNotice) -> None:
        for browser in filter(self.subscribers.get, browsers):
            self._outbox.post(browser, notice, self._send)

    async def keep_reminding(self) -> None:
        while True:
            await asyncio.sleep(ROUND)
            await self.remind()

    async def remind(self) -> None:
        browsers = self.subscribers.browsers()
        waiting = (summary for b in browsers for summary in self._lobby.waiting_for(b))
        for match_id in self._reminders.due(filter(_is_between_people, waiting)):
            with suppress(Refusal):  # storage has logged it, and other matches go on
                await self._remind_of((await self._lobby.table(match_id)).match)

    async def close(self) -> None:
        """What has not gone is lost: a stop waits for no push service."""
        self.attention.stop()
        self._outbox.stop()
        await self.sender.close()

    async def _hear(self, before: Match, after: Match) -> None:
        if not any(self.subscribers.get(b) for chair in after.chairs for b in chair.browsers):
            return
        if (before.turn_number, before.awaited) != (after.turn_number, after.awaited):
            self._reminders.restart(after.id)
        old = after.offer and after.offer["after"]
        for seat, news in news_of(before, after):
            browsers = after.chairs[seat].browsers
            if news is News.OFFER and old and self.attention.is_on(old, browsers):
                continue  # that match's result shows the rematch
            view = replace(view_of(after, _STRANGER), chat=after.chat[-1:])
            self.attention.when_due(Notice(news, view, seat), self._post)

    async def _remind_of(self, match: Match) -> None:
        self._reminders.settle(match.id)
        for seat, chair in enumerate(match.chairs):
            if not has_to_act(match, seat):
                continue
            for subscriber in filter(None, map(self.subscribers.get, chair.browsers)):
                if subscriber.reminded.get(match.id) != match.turn_number:
                    browser = subscriber.browser
                    await self.subscribers.note_reminder(browser, match.id, match.turn_number)
                    notice = Notice(News.REMINDER, view_of(match, _STRANGER), seat)
                    self._outbox.post(browser, notice, self._send)

    def _post(self, notice: Notice) -> bool:
        browsers = [b for b in notice.match.chairs[notice.seat].browsers if self._wants(b, notice)]
        for browser in browsers:
            self._outbox.post(browser, notice, self._send)
        return bool(browsers)

    def _wants(self, browser: str, notice: Notice) -> bool:
        """Asked again at each try, since a device may be removed or a turn taken meanwhile."""
        match, subscriber = notice.match, self.subscribers.get(browser)
        summary = self._lobby.services.index.get(match.id)
        if subscriber is None or summary is None or match.id in subscriber.muted:
            return False
        summary = self._people.in_summary(summary)
        if is_put_away(summary, browser) or (notice.news is News.CHAT and not subscriber.chat):
            return False
        if notice.news.asks_for_an_answer and not waits_for(summary, browser):
            return False
        looking = self.attention.is_on(match.id, match.chairs[notice.seat].browsers)
        return bool(seats_held(summary, browser)) and not looking

    async def _send(self, browser: str, notice: AnyNotice) -> Receipt | None:
        wanted = not isinstance(notice, Notice) or self._wants(browser, notice)
        return await self._deliver(browser, notice) if wanted else None

    def _tell_of_arrivals(self, before: Person | None, after: Person) -> None:
        for browser in after.browsers if before else ():
            known = before.device(browser).news if before else ()
            for arrival in (each for each in after.device(browser).news if each not in known):
                self.post_to([browser], Arrived(after.id, after.name, arrival))

    async def _deliver(self, browser: str, notice: AnyNotice | None) -> Receipt:
        subscriber = self.subscribers.get(browser)
        if not (subscriber and (subscription := subscriber.subscription)):
            return Receipt(Answer.GONE)
        waiting = len(self._lobby.waiting_for(browser))
        receipt = await self.sender.deliver(
            Push(subscription, subscriber.language, notice, waiting)
        )
        if receipt.answer is Answer.GONE:
            with suppress(Refusal):  # storage has logged it, and the next notice tries again
                await self.subscribers.drop(browser, subscription)
        else:
            self.answers.append((int(time.time()), receipt.answer))
        return receipt

    def _forget_removed(self, before: Person | None, after: Person) -> None:
        for browser in set(before.browsers if before else ()).difference(after.browsers):
            task = asyncio.create_task(self._forget(browser))
            self._removals.add(task)
            task.add_done_callback(self._removals.discard)

    async def _forget(self, browser: str) -> None:
        if not self.may_subscribe(browser):
            with suppress(Refusal):  # it holds no seat, so it is told nothing either way
                await self.subscribers.remove(browser)


def _is_between_people(summary: Summary) -> bool:
    return sum(not seat["computer"] for seat in summary["seats"]) > 1
