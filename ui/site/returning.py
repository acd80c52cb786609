""" "I have played here before": every way back, the easiest first."""

from core.games import GAMES
from ui.kit.controls import Sheet, button, field, fold, form, hint, key_field
from ui.kit.language import _, listing
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.page import SitePage
from ui.site.paths import device_link_path


class Returning:
    def __init__(self, page: SitePage) -> None:
        self._page = page

    def button(self) -> Child:
        return button(_("I have played here before"), "my_seat")

    def sheet(
        self, *, keys: bool | None = None, opponent: Child = None, another: Child = None
    ) -> Sheet:
        """`keys` says whether this visitor's game has them, where that is known."""
        code = field(
            _("Its code"),
            "code",
            autocomplete="off",
            autocapitalize="characters",
            spellcheck="false",
        )
        ways = [
            [
                tag("h3", _("I still have my other device")),
                hint(
                    _(
                        "On it, tap “Use on another device” in the lobby. "
                        "Scan its QR code, or type its code here."
                    )
                ),
                form("give_code", _("Go on"), code),
            ],
            keys is not False and self._by_key(unfolded=bool(keys)),
            keys is not True
            and [
                tag("h3", _("My opponent knows me")),
                opponent
                or hint(
                    _("Ask them for the match's link, open it, and tap this same button there.")
                ),
            ],
            another,
            [tag("h3", _("None of these")), hint(_("Ask whoever runs this server for a link."))],
        ]
        return Sheet(_("I have played here before"), [tag("div.way", way) for way in ways if way])

    def on_give_code(self, tap: Tap) -> None:
        visit = self._page.visit
        offer = visit.site.devices.by_code(visit.visitor, tap.text("code"))
        self._page.go_to(device_link_path(offer.secret))

    async def on_restore(self, tap: Tap) -> None:
        visit = self._page.visit
        player = await visit.site.players.come_back(
            visit.visitor, tap.text("name"), tap.text("key")
        )
        self._page.sheet = None
        self._page.welcome_back(player)

    def _by_key(self, *, unfolded: bool) -> Child:
        games = listing(name.title() for name, game in GAMES.items() if game.keyed)
        name = field(_("Your name"), "name", autocomplete="username")
        fields = form("restore", _("Play here"), name, key_field(_("Personal key"), "key"))
        return fold(_("I play {games}, and know my key", games=games), fields, unfolded=unfolded)
