"""Who is at this device: the way to their page and to another device, or else the way back."""

from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.my_devices import MyDevices
from ui.site.page import SitePage
from ui.site.returning import Returning


class Who:
    def __init__(self, page: SitePage) -> None:
        self._page = page
        self._devices, self._returning = MyDevices(page), Returning(page)

    @property
    def parts(self) -> list[object]:
        return [self, self._devices, self._returning]

    def banners(self) -> Child:
        return self._devices.arrivals()

    def draw(self, more: Child = None) -> Child:
        links = self._devices.links() if self._devices.here else None
        return tag("div.menu.who-is-here", links, self._returning.button(), more)

    def on_my_seat(self, tap: Tap) -> None:
        self._page.sheet = self._returning.sheet
