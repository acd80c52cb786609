"""Before the start: who is here, what has been agreed, and the free seats."""

from functools import partial

from markupsafe import Markup

from core.matches import seating
from core.matches.match import Chair, Status
from core.matches.rematches import laid_for
from core.refusal import Why, require
from ui.kit.controls import (
    Sheet,
    button,
    card,
    confirmation,
    fold,
    form,
    hint,
    link_button,
)
from ui.kit.language import _, listing, ngettext
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch
from ui.kit.tap import Tap
from ui.site.invite import hand_over, ways_to_join
from ui.table.before.changed_terms import ChangedTerms, nothing_owed
from ui.table.before.computer_form import level_field, read_level
from ui.table.before.invitation import Invitation
from ui.table.before.joining import Joining
from ui.table.before.start_without import StartWithout
from ui.table.before.terms_form import TermsForm
from ui.table.frame import TableFrame
from ui.table.part import Part
from ui.table.players import level, portrait


class WaitingRoom(Part):
    page: TableFrame
    _terms_form: TermsForm

    def __init__(self, page: TableFrame) -> None:
        super().__init__(page)
        self._changed_terms, self._invited, self._start_without = (
            ChangedTerms(page),
            Invitation(page),
            StartWithout(page),
        )
        self._joining = Joining(page, self._changed_terms, self._invited)
        page.parts += [self._changed_terms, self._invited, self._start_without, self._joining]
        self._code = ""

    def catch_up(self) -> None:
        if self.match.free_seats and self.page.seats:
            self._code = self.page.visit.site.lobby.codes.for_table(self.match.id)

    def draw(self) -> Markup:
        visit = self.page.visit
        if self.match.status is Status.CANCELLED:
            return self._closed()
        cards: list[Child]
        if self.page.chair is None:
            cards = [self._joining.welcome()]
        elif self._changed_terms.is_asked:
            cards = [self._joining.question(self.page.chair), self._seats()]
        elif self.match.follows or not self.match.free_seats:
            cards = [self._seats(), self._invitation(), self._options()]
        elif not self.match.is_opener(self.browser):
            opener = self.page.names[self.match.seat_of(self.match.opener)]
            next_step = _("{name} starts when everyone is here.", name=opener)
            cards = [self._seats(tag("p.advice", next_step)), self._invitation(), self._options()]
        else:
            cards = [self._invitation(), self._seats(), self._options(), self._start()]
        return join(cards, language_switch(visit))

    async def on_stand(self, tap: Tap) -> None:
        await self.table.do(seating.stand, self.browser, tap.number)

    async def on_list(self, tap: Tap) -> None:
        await self.table.do(seating.list_in_lobby, self.browser, bool(tap.number))

    def on_edit_terms(self, tap: Tap) -> None:
        self._terms_form = TermsForm(self.page.face, self.match.terms)
        self.page.sheet = self._edit_terms

    def on_players(self, tap: Tap) -> None:
        self._terms_form.on_players(tap)

    async def on_change_terms(self, tap: Tap) -> None:
        await self.table.do(seating.change_terms, self.browser, self._terms_form.read(tap))
        self.page.sheet = None

    async def on_start_with_these(self, tap: Tap) -> None:
        require(tap.number == len(self.match.chairs), Why.TOO_LATE)
        terms = self.page.face.for_players(self.match.terms, tap.number)
        await self.table.do(seating.start_with_those_here, self.browser, terms)
        self.page.sheet = None

    def on_ask_computers(self, tap: Tap) -> None:
        self.page.sheet = self._computers

    async def on_fill(self, tap: Tap) -> None:
        terms = self.page.face.read_computer(tap, self.match.terms, self.table.services.library)
        await self.table.do(seating.fill_with_computers, self.browser, read_level(tap), terms)
        self.page.sheet = None

    def on_ask_cancel(self, tap: Tap) -> None:
        self.page.sheet = partial(
            confirmation,
            _("Cancel this table?"),
            _("Its link will stop working for everyone."),
            _("Cancel the table"),
            "cancel",
        )

    async def on_cancel(self, tap: Tap) -> None:
        await self.table.do(seating.cancel, self.browser)
        self.page.sheet = None
        self.page.go_to("/")

    def _closed(self) -> Markup:
        refusals, label = self._invited.refusals(), _("Go to the lobby")
        if refusals and self.page.chair:
            home = button(label, "put_away", main=True)  # the lobby need not tell it again
        else:
            home = link_button(label, self.page.visit.href("/"), main=True)
        if self.match.offer and not self.match.turn_number:
            why = refusals or _("The offer has been withdrawn.")
        elif self.page.banners.has_lost_a_player():
            why = _("The host has deleted a player of this match.")
        elif self.match.abandoned:
            why = _("Nobody had moved for months, and the server needed the room.")
        else:
            why = _("Whoever opened it has called it off. There is no result.")
        return card(_("This table is closed"), tag("p", why), home)

    def _invitation(self) -> Markup:
        page, free = self.page, self.match.free_seats
        link = hand_over(page.link, _("Come and play {game}:", game=page.face.title))
        if free:
            ways = ways_to_join(page.visit, page.link, self._code)
            return card(
                _("Invite the others"), not self.match.follows and self._refusals(), ways, link
            )
        waited_for = listing(page.names[seat] for seat in self.match.awaited)
        told = tag("p", _("The offer is in their lobby, so there is no link to send."))
        body = [told, fold(_("Send it anyway"), link)] if self.match.offer else link
        return card(_("Waiting for {name}", name=waited_for), body)

    def _seats(self, lead: Child = None) -> Markup:
        match, count = self.match, self.match.free_seats
        free = ngettext("{count} free seat", "{count} free seats", count)
        taken = map(self._seat, match.chairs, self.page.names)
        return card(
            _("At the table"),
            lead,
            match.follows and count > 0 and self._refusals(),
            tag("ul.entries", taken, count > 0 and tag("li.entry.free", tag("span", free))),
            match.follows and [self._start_without.queue(), self._start_without.offer()],
            self.page.notice_offer.offer(),
        )

    def _start(self) -> Child:
        start = self._start_with_those_here()
        return start and tag("div.send", start)

    def _options(self) -> Markup:
        free, listed = self.match.free_seats, self.match.listed
        is_opener = self.match.is_opener(self.browser)
        has_terms = bool(self.page.face.terms_fields(self.match.terms))
        listing_label = _("Hide from the lobby") if listed else _("List in the lobby")
        rows = (
            is_opener and has_terms and button(_("Change the settings"), "edit_terms"),
            is_opener and free > 0 and button(_("Let the computer fill in"), "ask_computers"),
            free > 0 and button(_("Add a player on this device"), "second_seat"),
            button(_("Show on a big screen"), "ask_big_screen"),
            is_opener and free > 0 and button(listing_label, "list", int(not listed)),
        )
        may_cancel = is_opener or self._invited.is_mine
        return card(
            None,
            self._joining.terms(),
            self.page.circle.counts(),
            tag("div.rows", rows),
            listed and hint(_("Anyone who opens the lobby can see this table and join it.")),
            may_cancel and tag("div.buttons.leaving", button(_("Cancel the table"), "ask_cancel")),
        )

    def _refusals(self) -> Child:
        refusals = self._invited.refusals()
        return refusals and tag("p.advice", refusals, role="status")

    def _start_with_those_here(self) -> Child:
        match, seated = self.match, len(self.match.chairs)
        fits = laid_for(match.game, match.terms, seated, self.page.face.for_players)
        return fits and button(_("Start with those here"), "start_with_these", seated, main=True)

    def _seat(self, chair: Chair, name: str) -> Markup:
        mine = self.browser in chair.browsers
        may_free = chair.id != self.match.opener and (mine or self.match.is_opener(self.browser))
        if self._joining.is_offered or (mine and self._invited.is_mine):
            may_free = False  # an offer is declined or withdrawn, so that the others are told
        return tag(
            "li.entry",
            portrait(self.table, chair),
            tag(
                "span",
                tag("b", name),
                level(chair),
                not chair.agreed and tag("small", _("Has yet to accept")),
            ),
            may_free and button(_("Stand up") if mine else _("Free the seat"), "stand", chair.id),
        )

    def _edit_terms(self) -> Sheet | None:
        if self.match.status is not Status.SEATING:
            return None
        about = hint(_("Everyone seated will be asked to accept again."))
        fields = self._terms_form.fields()
        return Sheet(_("Settings"), form("change_terms", _("Save"), fields, about))

    def _computers(self) -> Sheet | None:
        if not self.match.free_seats:
            return None
        fields = (
            level_field(self.match.game.levels),
            self.page.face.computer_fields(self.match.terms, self.table.services.library),
        )
        for_money = self.match.game.money and len(self.match.chairs) > 1
        warning = for_money and [
            tag(
                "p.warning",
                nothing_owed(),
                " ",
                _("Everyone seated will be asked to accept again."),
            ),
            self._start_with_those_here(),
        ]
        return Sheet(_("Let the computer fill in"), [warning, form("fill", _("Start"), fields)])
