"""A table's page as a game's screen sees it: with the parts that any game may draw."""

from collections.abc import Mapping

from nicegui import Client

from core.live.table_view import TableView
from ui.site.visit import Visit
from ui.table.after.circle import TableCircle
from ui.table.after.evening import TableEvening
from ui.table.after.latecomers import Latecomers
from ui.table.after.result import Result
from ui.table.base import TableBase
from ui.table.during.absence import Absence
from ui.table.during.banners import Banners
from ui.table.during.chat import Chat
from ui.table.during.notice_offer import NoticeOffer
from ui.table.during.other_matches import OtherMatches
from ui.table.during.shared_device import SharedDevice
from ui.table.during.tips import Tips
from ui.table.game_info import GameInfo


class TableFrame(TableBase):
    def __init__(
        self, visit: Visit, client: Client, table: TableView, faces: Mapping[str, GameInfo]
    ) -> None:
        super().__init__(visit, client, table, faces)
        self.shared_device = SharedDevice(self)
        self.banners = Banners(self)
        self.chat = Chat(self)
        self.notice_offer = NoticeOffer(self)
        self.absence = Absence(self, self.notice_offer)
        self.evening = TableEvening(self)
        self.circle = TableCircle(self)
        self.latecomers = Latecomers(self, self.evening, self.circle)
        self.result = Result(self, self.evening, self.circle)
        self.tips = Tips(self)
        self.other_matches = OtherMatches(self)
        # Sharing comes first, since it settles whose pieces the others catch up with.
        self.parts += [self.shared_device, self.name_form, self.banners, self.chat]
        self.parts += [self.absence, self.result, self.notice_offer, self.other_matches]
        self.parts += [self.evening, self.latecomers, self.circle, self.circle.founding]
        self.parts += [self.evening.marking, self.tips]
