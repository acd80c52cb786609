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
    buttons,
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
from ui.site.invite import hand_over, qr_code
from ui.table.before.changed_terms import ChangedTerms, nothing_owed
from ui.table.before.computer_form import level_field, read_level
from ui.table.before.invitation import Invitation
from ui.table.before.start_without import StartWithout
from ui.table.before.terms_form import TermsForm
from ui.table.frame import TableFrame
from ui.table.part import Part
from ui.table.players import level, presence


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
        page.parts += [self._changed_terms, self._invited, self._start_without]

    def draw(self) -> Markup:
        visit = self.page.visit
        if self.match.status is Status.CANCELLED:
            return self._closed()
        cards: list[Child]
        if self.page.chair is None:
            cards = [self._welcome(), self._seats()]
        elif self._changed_terms.is_asked:
            cards = [self._accept_again(self.page.chair), self._seats()]
        elif self.match.follows and self.match.free_seats:
            cards = [self._seats(), self._invitation(), self._terms(), self._options()]
        else:
            cards = [self._invitation(), self._seats(), self._terms(), self._options()]
        return join(cards, language_switch(visit))

    async def on_sit(self, tap: Tap) -> None:
        require(self.match.free_seats, Why.TABLE_FULL)
        await self._sit(tap, another=False)

    def on_second_seat(self, tap: Tap) -> None:
        self.page.sheet = self._second_seat

    async def on_sit_another(self, tap: Tap) -> None:
        await self._sit(tap, another=True)

    async def on_agree(self, tap: Tap) -> None:
        await self.table.do(seating.agree, self.browser, tap.number)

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
        await self.table.do(seating.change_terms, self.browser, terms)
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

    def on_qr(self, tap: Tap) -> None:
        self.page.sheet = lambda: Sheet(_("Scan to join"), qr_code(self.page.link))

    async def _sit(self, tap: Tap, *, another: bool) -> None:
        async with self.page.name_form.introduce(self.match.game, tap, apart=another) as introduced:
            applicant, remember = introduced
            if self.page.circle.asks_about_namesakes(applicant):
                return
            back = applicant.player and any(c.player == applicant.player for c in self.match.chairs)
            sit = partial(seating.sit, applicant=applicant, revision=tap.number, another=another)
            if another or not back:
                sit((await self.table.whole()).match)  # refuses before anyone is made a person
            if remember:
                await remember()
            if another or not back:
                await self.table.do(sit)
        self.page.sheet = None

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

    def _welcome(self) -> Markup:
        face = self.page.face
        opener = self.page.names[self.match.seat_of(self.match.opener)]
        return card(
            _("{name} invites you to {game}", name=opener, game=face.title),
            tag("p", _(face.blurb)),
            self._changed_terms.changes(),
            face.describe_terms(self.match.terms),
            self.page.circle.counts(),
            self._sit_form("sit")
            if self.match.free_seats
            else self.page.latecomers.at_a_full_table(),
        )

    def _sit_form(self, do: str) -> Markup:
        game, held = self.match.game, self.match.seats_of(self.browser)
        seated = frozenset(each for seat in held for each in self.match.chairs[seat].logged)
        label = _("Accept and sit down") if game.keyed else _("Sit down")
        fields = tag("div", self.page.name_form.fields(game, seated=seated), id=f"who-{do}")
        return form(
            do, label, fields, value=self._changed_terms.revision, first=self._changed_terms.first()
        )

    def _accept_again(self, chair: Chair) -> Markup:
        if offered := self._is_offered:
            no = button(_("No, thanks"), "decline_offer")
        elif chair.id == self.match.opener:
            no = button(_("No, thanks"), "ask_cancel")
        else:
            no = button(_("No, thanks"), "stand", chair.id)
        accept = button(_("Accept"), "agree", self._changed_terms.revision, main=True)
        return card(
            self._invited.question() if offered else _("Do you accept these settings?"),
            self._changed_terms.changes(),
            self.page.face.describe_terms(self.match.terms),
            self.page.circle.counts(),
            buttons(no, self._changed_terms.first() or accept),
            offered and self._invited.way_to_stop(),
        )

    @property
    def _is_offered(self) -> bool:
        """To this browser, which has yet to answer."""
        return bool(self.match.offer) and self._changed_terms.is_asked and not self._invited.is_mine

    def _invitation(self) -> Markup:
        free, names = self.match.free_seats, self.page.names
        if not free:
            waited_for = listing(names[seat] for seat in self.match.awaited)
            title = _("Waiting for {name}", name=waited_for)
        else:
            title = ngettext("Invite {count} more player", "Invite {count} more players", free)
        message = _("Come and play {game}:", game=self.page.face.title)
        link = hand_over(self.page.link, message), button(_("Show a QR code"), "qr")
        if self.match.offer and not free:
            told = tag("p", _("The offer is in their lobby, so there is no link to send."))
            return card(title, told, fold(_("Send it anyway"), link))
        return card(title, not self.match.follows and self._refusals(), link)

    def _seats(self) -> Markup:
        taken = map(self._seat, self.match.chairs, self.page.names)
        count = self.match.free_seats
        free = count > 0 and tag(
            "li.entry.free",
            tag("span", ngettext("{count} free seat", "{count} free seats", count)),
        )
        without_them = (
            count > 0
            and self.match.is_opener(self.browser)
            and buttons(
                not self.match.follows and self._start_with_those_here(),
                button(_("Let the computer fill in"), "ask_computers"),
            )
        )
        seats = tag("ul.entries", taken, free)
        refusals = self.match.follows and count > 0 and self._refusals()
        roll_call = self.match.follows and [
            self._start_without.queue(),
            self._start_without.offer(),
        ]
        return card(
            _("At the table"),
            refusals,
            seats,
            roll_call,
            without_them,
            self.page.chair is None and self.page.who.returning.buttons(),
        )

    def _refusals(self) -> Child:
        refusals = self._invited.refusals()
        return refusals and tag("p.advice", refusals, role="status")

    def _start_with_those_here(self) -> Child:
        match, seated = self.match, len(self.match.chairs)
        fits = laid_for(match.game, match.terms, seated, self.page.face.for_players)
        return fits and button(_("Start with those here"), "start_with_these", seated)

    def _seat(self, chair: Chair, name: str) -> Markup:
        mine = self.browser in chair.browsers
        may_free = chair.id != self.match.opener and (mine or self.match.is_opener(self.browser))
        if self._is_offered or (mine and self._invited.is_mine):
            may_free = False  # an offer is declined or withdrawn, so that the others are told
        return tag(
            "li.entry",
            tag(
                "span",
                tag("b", presence(self.table, chair), name),
                level(chair),
                not chair.agreed and tag("small", _("Has yet to accept")),
            ),
            may_free and button(_("Stand up") if mine else _("Free the seat"), "stand", chair.id),
        )

    def _terms(self) -> Child:
        described = self.page.face.describe_terms(self.match.terms)
        change = self.match.is_opener(self.browser) and button(_("Change"), "edit_terms")
        counts = self.page.circle.counts()
        return (described or counts) and card(_("Settings"), described, counts, change)

    def _options(self) -> Child:
        free, listed = self.match.free_seats, self.match.listed
        options = [button(_("Add a player on this device"), "second_seat")] if free else []
        if free and self.match.is_opener(self.browser):
            listing_label = _("Hide from the lobby") if listed else _("List in the lobby")
            options.append(button(listing_label, "list", int(not listed)))
        if self.match.is_opener(self.browser) or self._invited.is_mine:
            options.append(button(_("Cancel the table"), "ask_cancel"))
        about = listed and hint(_("Anyone who opens the lobby can see this table and join it."))
        return bool(options) and card(None, buttons(options), about)

    def _second_seat(self) -> Sheet | None:
        if not self.match.free_seats:
            return None
        about = hint(_("You will pass this device from hand to hand."))
        return Sheet(_("Add a player on this device"), [about, self._sit_form("sit_another")])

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
