"""A big screen at a table. It is drawn for a stranger, and follows the evening by itself."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup
from nicegui import Client

from core.live.table import Table
from core.matches.match import Status
from ui.kit.language import _, listing
from ui.kit.markup import Child, join, tag
from ui.kit.regions import Layout, Regions
from ui.site.invite import typed_address, ways_to_join
from ui.site.paths import table_path, tv_path
from ui.site.visit import Visit
from ui.table.face import Face
from ui.table.names import names_in
from ui.table.page import TablePage
from ui.tv.parts import sound_button


class TableScreen(TablePage):
    def __init__(
        self, visit: Visit, client: Client, table: Table, faces: Mapping[str, Face]
    ) -> None:
        stranger, self._going_to = visit.as_nobody(), ""
        self._code, release = visit.site.lobby.codes.for_screen(stranger.visitor.browser, self)
        client.on_delete(release)
        super().__init__(stranger, client, table, faces)

    @property
    def match_id(self) -> str:
        is_known = self.table.services.index.get(self.match.id)
        now = is_known and self.evening.evening.now
        return now["id"] if now else self.match.id

    def layout(self, stage: Mapping[str, Layout]) -> Layout:
        return [{"page tv": ["room", stage, "tv-foot"]}]

    def needs(self) -> Iterable[str]:
        return *super().needs(), "tv.css"

    def show(self, match_id: str) -> None:
        if self._going_to != (path := tv_path(match_id)):
            self._going_to = path
            self.go_to(path)

    def turn_away(self) -> None:
        self.show("")

    def gestures(self) -> frozenset[str]:
        return frozenset()

    def catch_up(self) -> None:
        super().catch_up()
        match = self.match
        if not self.connected:
            return
        if match.status is Status.CANCELLED:
            self.show(match.follows["after"] if match.follows else "")
        elif match.status is Status.OVER:
            # The result stays until the next match has begun.
            evening = self.evening.evening
            latest = evening.now if evening.now and evening.now["started"] else evening.latest
            if latest["id"] != match.id:
                self.show(latest["id"])

    def draw(self) -> Regions:
        status = self.match.status
        signals = {
            "signals": tag(
                "data",
                data_turn=self.match.turn_number,
                data_title=self.face.title,
                data_awake=True,
            )
        }
        if status in (Status.SEATING, Status.CANCELLED):
            return signals | {"room": self._gathering(), "tv-foot": join(sound_button())}
        foot = {"tv-foot": self._foot()}
        return (
            signals
            | foot
            | ({"room": self._result()} if status is Status.OVER else self.game_regions())
        )

    def _gathering(self) -> Markup:
        link = self.visit.url(table_path(self.match.id))
        come = (
            tag("li", avatar, tag("b", name), id=f"come-{chair.id}", data_sound="pop")
            for chair, name, avatar in zip(self.match.chairs, self.names, self.avatars, strict=True)
        )
        opener = self.names[self.match.seat_of(self.match.opener)]
        if self.match.awaited:
            state = _("Waiting for {name}", name=listing(self.names[s] for s in self.match.awaited))
        else:
            state = _("{name} starts when everyone is here.", name=opener)
        return join(
            tag(
                "section",
                tag("h1", self.face.title),
                ways_to_join(self.visit, link, self._code),
            ),
            tag("section", tag("ul.come", come), tag("p", state)),
        )

    def _result(self) -> Markup:
        view = self.match.view(None)
        scene, total = self.screen.last_scene(view), self.evening.total()
        return join(
            scene,
            tag("section.card.result", self.result.podium(out=self.screen.losers(view))),
            total and tag("section.card", total),
        )

    def _foot(self) -> Markup:
        site = typed_address(self.visit)
        code = tag("p", site, " ", tag("b", self._code, data_code=self._code), translate="no")
        return join(code, self._next(), sound_button())

    def _next(self) -> Child:
        if self.match.status is not Status.OVER or (now := self.evening.evening.now) is None:
            return None
        names, title = names_in(now), self.faces[now["game"]].title
        awaited = listing(names[seat] for seat in now["awaited"])
        return tag(
            "p",
            _("Next: {game}", game=title),
            awaited and [" · ", _("Waiting for {name}", name=awaited)],
        )
