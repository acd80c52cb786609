"""A match of Apalabrados on one screen."""

from collections.abc import Sequence

from markupsafe import Markup

from core.apalabrados.board import Tiles
from core.apalabrados.draft import Draft
from core.apalabrados.rules import Rejection, Turn
from core.apalabrados.tiles import TileSet
from core.apalabrados.view import View
from core.matches.match import Chair
from core.refusal import Refusal
from ui.apalabrados import board, commentary
from ui.apalabrados.actions import Actions
from ui.apalabrados.languages import look_up
from ui.apalabrados.moves import move_list, unseen_tiles
from ui.apalabrados.placing import GESTURES, Placing
from ui.apalabrados.word_lists import word_list_name
from ui.kit.controls import Sheet, button, icon_button, worded_button
from ui.kit.language import _, cached, ngettext
from ui.kit.markup import Child, flags, join, tag
from ui.kit.refusals import explain
from ui.kit.regions import Layout, Regions
from ui.kit.tap import Tap
from ui.table.frame import TableFrame
from ui.table.names import Names
from ui.table.players import level, presence, who, you
from ui.table.screen import Screen

_LAYERS = ["coordinates", "squares", "tiles", "later tiles", "marks", "trial"]
LAYOUT: Layout = [
    "scoreboard",
    {"viewport": [{"board verbatim": _LAYERS}, "typing"]},
    {"tray": ["status", "rack", "actions"]},
    "moves",
]
_IN_PANEL, _IN_SHEET = 6, 200
# A word resends the layer that it lands in, so the tiles are split over two.
_IN_A_LAYER = 48


class ApalabradosScreen(Screen):
    def __init__(self, page: TableFrame) -> None:
        super().__init__(page)
        self._placing = Placing(page)
        self._actions = Actions(page, self._placing)
        self._shown: tuple[int, int] | None = None
        """The turn that the player asked to see, and the turn number at which they asked."""
        page.parts += [self._placing, self._actions]

    def draw(self, view: View) -> Regions:
        memo = self.page.memo
        early, later = memo(_layers, view.board, view.tile_set)
        regions = {
            "scoreboard": self._scoreboard(view),
            "coordinates": board.labels(),
            "squares": memo(board.squares, view.layout),
            "tiles": early,
            "later tiles": later,
            "marks": self._marks(view),
            "moves": memo(_moves_panel, view.turns, view.rejections, self.page.names),
        }
        draft = Draft() if view.seat is None else self._placing.draft
        trial, legal = self._trial(view, draft)
        regions["status"] = self._status(view, trial)
        if view.ending:
            regions["actions"] = self.page.result.options()
        elif view.seat is not None:
            regions["trial"] = self._placing.draw_trial(view, draft)
            regions["typing"] = _typing_box(locked=draft.sent)
            regions["rack"] = self._placing.draw_rack(draft)
            regions["actions"] = self._actions.draw(view, draft, legal=legal)
        return regions

    def gestures(self) -> frozenset[str]:
        return GESTURES

    def menu(self) -> Child:
        return button(_("Resign"), "ask_resign")

    def on_moves(self, tap: Tap) -> None:
        self.page.sheet = self._all_moves

    def on_unseen(self, tap: Tap) -> None:
        self.page.sheet = lambda: Sheet(_("Tiles not yet seen"), unseen_tiles(self._placing.view))

    def on_show_move(self, tap: Tap) -> None:
        self._shown = tap.number, self.match.turn_number
        self.page.sheet = None

    def on_hide_move(self, tap: Tap) -> None:
        self._shown = None

    def _all_moves(self) -> Sheet:
        view = self._placing.view
        return Sheet(_("Moves"), move_list(view.turns, view.rejections, self.page.names, _IN_SHEET))

    def _turn_shown(self, view: View) -> Turn | None:
        """Any new event takes the screen back to the present."""
        if self._shown and self._shown[1] == self.match.turn_number:
            return view.turns[self._shown[0]] if self._shown[0] < len(view.turns) else None
        return None

    def _marks(self, view: View) -> Markup:
        last = next((turn.play for turn in reversed(view.turns) if turn.play), None)
        shown = self._turn_shown(view)
        marked = (shown and shown.play) or (None if view.pending else last)
        return join(
            board.tiles(marked.tiles, "new", view.tile_set) if marked else None,
            board.tiles(view.pending.tiles, "pending", view.tile_set) if view.pending else None,
        )

    def _trial(self, view: View, draft: Draft) -> tuple[str, bool]:
        """What the tiles being tried out would score, or else why they cannot lie there."""
        if draft.sent or not draft.placed or view.ending:
            return "", False
        try:
            return commentary.words_of(view.score(draft.placed)), True
        except Refusal as refusal:
            return explain(refusal, self.page.face), False

    def _status(self, view: View, trial: str) -> Markup:
        detail, headline = self._say(view, trial)
        words = tag("p", tag("small", detail), tag("b", headline), role="status")
        mine = view.seat is not None and self.match.turn == view.seat
        aside = not (trial or view.ending) and self._beside_status(view)
        present = tag("div" + flags(mine=mine, result=view.ending), words, aside, id="present")
        if not ((shown := self._turn_shown(view)) and shown.play):
            return present
        sums = tag("div", commentary.breakdown(shown.play), role="status")
        close = icon_button("close", _("Close"), data_do="hide_move")
        past = tag("div.past", sums, self._look_up(view, shown), close)
        # Accept and Reject must never stand under the sum of another word.
        return join(past, bool(view.pending) and present)

    def _beside_status(self, view: View) -> Child:
        if view.pending:
            return self._look_up(view, Turn(view.player, view.pending))
        if view.just_rejected:
            return self._actions.second_try(view)
        return bool(view.turns) and self._look_up(view, view.turns[-1])

    def _look_up(self, view: View, turn: Turn) -> Child:
        """Only the computer's words: between two people, the opponent is the dictionary."""
        if turn.play and self.match.chairs[turn.seat].computer:
            return look_up(turn.play.words[0].text, view.tile_set)
        return None

    def _say(self, view: View, trial: str) -> tuple[str, str]:
        """A small line, and a big one."""
        names = self.page.names
        if view.ending:
            return commentary.why_it_ended(view, names), self.page.result.headline()
        instruction = commentary.instruction(view, names)
        if view.pending:
            return instruction, commentary.words_of(view.pending)
        missing = commentary.missing(self._placing.attempt.missing, view.tile_set)
        if not trial:
            return missing or commentary.latest(view, names), instruction
        mine = view.player == view.seat
        return missing or (instruction if mine else _("Only you can see these tiles.")), trial

    def _scoreboard(self, view: View) -> Markup:
        players = (
            _score(
                seat,
                self.page.names[seat],
                presence(self.table, chair),
                view.scores[seat],
                you() if seat == view.seat else _level_and_words(chair, view),
                self.page.chat.bubble(seat),
                turn=seat == self.match.turn,
            )
            for seat, chair in enumerate(self.match.chairs)
        )
        return join(tag("ol", players), _bag_and_moves(view.bag_size))


def _layers(tiles: Tiles, tile_set: TileSet) -> tuple[Markup, Markup]:
    played = list(tiles.items())
    early, later = dict(played[:_IN_A_LAYER]), dict(played[_IN_A_LAYER:])
    return board.tiles(early, "", tile_set), board.tiles(later, "", tile_set)


def _level_and_words(chair: Chair, view: View) -> Markup | None:
    words = word_list_name(view.settings.word_list, view.tile_set)
    return tag("span.about", level(chair), tag("small", words)) if chair.computer else None


def _moves_panel(turns: Sequence[Turn], rejections: Sequence[Rejection], names: Names) -> Markup:
    more = len(turns) + len(rejections) > _IN_PANEL and button(_("All moves"), "moves")
    return join(tag("h2", _("Moves")), move_list(turns, rejections, names, _IN_PANEL), more)


@cached(256)
def _score(
    seat: int,
    name: str,
    sign: Markup,
    points: int,
    about: Markup | None,
    said: Markup | None,
    *,
    turn: bool,
) -> Markup:
    return tag(
        "li.seat" + flags(turn=turn),
        who(sign, name),
        tag("span", tag("strong", points, data_seat=seat), about),
        said,
        aria_current="true" if turn else None,
    )


@cached(512)
def _bag_and_moves(count: int) -> Markup:
    label = ngettext("{count} tile in the bag", "{count} tiles in the bag", count)
    return join(
        worded_button("bag", _("Bag"), tag("b", count), data_do="unseen", title=label),
        worded_button("list", _("Moves"), data_do="moves"),
    )


@cached(8)
def _typing_box(*, locked: bool) -> Markup:
    """A real input, unseen: nothing else gets dead keys and a phone's keyboard."""
    keys = _(
        "Board. Arrow keys move, letters place tiles, Space turns, Backspace undoes, Enter plays."
    )
    box = tag(
        "input",
        id="typing",
        data_focus=True,
        readonly=locked,
        autocomplete="off",
        autocorrect="off",
        autocapitalize="characters",
        spellcheck="false",
        enterkeyhint="send",
    )
    return tag("label", tag("span", keys), box)
