"""A match of Apalabrados on one screen."""

from collections.abc import Collection, Sequence

from markupsafe import Markup

from core.apalabrados.board import Tiles
from core.apalabrados.draft import Draft
from core.apalabrados.events import read_tiles
from core.apalabrados.rules import Rejection, Turn
from core.apalabrados.tiles import TileSet
from core.apalabrados.view import View
from core.game import Event, Level
from core.matches.match import Chair
from core.refusal import Refusal
from ui.apalabrados import board, commentary
from ui.apalabrados.actions import Actions
from ui.apalabrados.languages import look_up
from ui.apalabrados.moves import move_list, unseen_tiles
from ui.apalabrados.placing import GESTURES, Placing
from ui.apalabrados.reading import board_in_words
from ui.apalabrados.word_lists import word_list_name
from ui.kit.controls import Sheet, button, worded_button
from ui.kit.language import _, cached, ngettext
from ui.kit.markup import Child, flags, join, tag
from ui.kit.refusals import explain
from ui.kit.regions import Layout, Regions
from ui.kit.tap import Tap
from ui.table.frame import TableFrame
from ui.table.names import Names
from ui.table.players import level, portrait, you
from ui.table.screen import Screen

_COORDINATES, _SQUARES, _TILES = "coordinates silent", "squares silent", "tiles silent"
_LATER, _MARKS = "later tiles silent", "marks silent"
_LAYERS = [_COORDINATES, _SQUARES, _TILES, _LATER, _MARKS, "trial"]
LAYOUT: Layout = [
    "scoreboard",
    {"board-room": [{"viewport": [{"board verbatim": _LAYERS}, "typing"]}]},
    {"tray": ["status", "rack", "actions"]},
    "moves",
]
_IN_PANEL, _IN_SHEET = 6, 200
# A word resends the layer that it lands in, so the tiles are split over two.
_IN_A_LAYER = 48


class ApalabradosScreen(Screen):
    hint_level = Level.FAIR

    def __init__(self, page: TableFrame) -> None:
        super().__init__(page)
        self._placing = Placing(page)
        self._actions = Actions(page, self._placing)
        self._shown: tuple[int, object] | None = None
        """The turn that the player asked to see, and how things stood when they asked."""
        page.parts += [self._placing, self._actions]

    @property
    def is_the_same_for_all_who_watch(self) -> bool:
        return self._shown is None

    def catch_up(self) -> None:
        if self._shown and self._shown[1] != self._present:
            self._shown = None

    def draw(self, view: View) -> Regions:
        if view.ending:
            return {"room": self._result(view)}
        memo = self.page.memo
        early, later = memo(_layers, view.board, view.tile_set)
        regions = {
            "scoreboard": self._scoreboard(view),
            _COORDINATES: board.labels(),
            _SQUARES: memo(board.squares, view.layout),
            _TILES: early,
            _LATER: later,
            _MARKS: self._marks(view),
            "moves": memo(_moves_panel, view.turns, view.rejections, self.page.names),
        }
        draft = Draft() if view.seat is None else self._placing.draft
        trial, legal = self._trial(view, draft)
        regions["status"] = self._status(view, trial)
        if view.seat is not None and view.seat not in view.resigned:
            regions["trial"] = self._placing.draw_trial(view, draft)
            regions["typing"] = _typing_box(locked=draft.sent)
            regions["rack"] = self._placing.draw_rack(draft)
            regions["actions"] = self._actions.draw(view, draft, legal=legal)
        if self._turn_shown(view):  # so that no button stands under the sum of another word
            regions["actions"] = button(_("Back to the match"), "hide_move")
        return regions

    def gestures(self) -> frozenset[str]:
        return GESTURES

    def menu(self) -> Child:
        return self.page.seat not in self.match.left and button(_("Resign"), "ask_resign")

    def show_hint(self, event: Event) -> None:
        view, draft = self._placing.view, self._placing.draft.recalled()
        if event["type"] != "place":
            self.page.toast(commentary.hint_for(event))
            return
        for square, letter in read_tiles(event).items():
            draft = draft.put(draft.spare(letter, view.tile_set).id, square, view.occupied)
        self._placing.keep(draft)

    def losers(self, view: View) -> Collection[int]:
        return view.resigned

    def last_scene(self, view: View) -> Child:
        still = board.still_board(view.layout, view.board, {}, view.tile_set)
        return tag("section.card.final-board", still)

    def on_read_board(self, tap: Tap) -> None:
        self.page.sheet = lambda: Sheet(_("The board in words"), board_in_words(self._placing.view))

    def on_moves(self, tap: Tap) -> None:
        self.page.sheet = self._all_moves

    def on_unseen(self, tap: Tap) -> None:
        self.page.sheet = lambda: Sheet(_("Tiles not yet seen"), unseen_tiles(self._placing.view))

    def on_show_move(self, tap: Tap) -> None:
        self._shown = tap.number, self._present
        self.page.sheet = None

    def on_hide_move(self, tap: Tap) -> None:
        self._shown = None

    def _all_moves(self) -> Sheet:
        view = self._placing.view
        return Sheet(_("Moves"), move_list(view.turns, view.rejections, self.page.names, _IN_SHEET))

    @property
    def _present(self) -> object:
        """Any event or gesture takes the screen back to it."""
        return self.match.turn_number, self._placing.attempt

    def _turn_shown(self, view: View) -> Turn | None:
        turn = (
            view.turns[self._shown[0]] if self._shown and self._shown[0] < len(view.turns) else None
        )
        return turn if turn and turn.play else None

    def _result(self, view: View) -> Markup:
        why, shown = commentary.why_it_ended(view, self.page.names), self._turn_shown(view)
        marked = shown.play.tiles if shown and shown.play else {}
        final = tag(
            "section.card.final-board",
            board.still_board(view.layout, view.board, marked, view.tile_set),
            commentary.breakdown(shown.play) if shown and shown.play else None,
            button(_("Moves"), "moves"),
        )
        return join(self.page.result.draw(why, out=view.resigned), final)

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
        if (shown := self._turn_shown(view)) and shown.play:
            sums = tag("div", commentary.breakdown(shown.play), role="status", tabindex=0)
            return tag("div.past", sums, self._look_up(view, shown))
        detail, headline = self._say(view, trial)
        tips = self.page.tips
        is_taught = tips.are_wanted and not self._placing.attempt.missing
        tip = commentary.tip(view, has_laid=bool(trial)) if is_taught else None
        play = view.pending or (view.turns[-1].play if view.turns and not trial else None)
        words = tag(
            "p",
            tip and tag("span.spoken", detail, " "),
            tag("small", tip[0] if tip else detail),
            play is not None and tag("span.spoken", f" {commentary.where(play)}. "),
            tag("b", headline),
            role="status",
        )
        mine = view.seat is not None and self.match.turn == view.seat
        aside = not trial and self._beside_status(view), tip and tips.skip()
        selector = "div" + flags(mine=mine, verdict=view.pending)
        return tag(selector, words, aside, id="present", data_tip=tip and tip[1])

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

    def _say(self, view: View, trial: str) -> tuple[str, Child]:
        """A small line, and a big one."""
        names = self.page.names
        instruction = commentary.instruction(view, names)
        if view.pending:
            return instruction, commentary.to_judge(view.pending)
        missing = commentary.missing(self._placing.attempt, view.tile_set)
        if not (trial or missing) and self.match.latest.get("type") == "resign":
            return commentary.resigned(view, names), instruction
        if not trial:
            return missing or commentary.latest(view, names), instruction
        mine = view.player == view.seat
        return missing or (instruction if mine else _("Only you can see these tiles.")), trial

    def _scoreboard(self, view: View) -> Markup:
        players = (
            _score(
                seat,
                self.page.names[seat],
                portrait(self.table, chair),
                view.scores[seat],
                _remark(seat, chair, view),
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


def _remark(seat: int, chair: Chair, view: View) -> Markup | None:
    if seat in view.resigned:
        return tag("small.out", _("has left"))
    if not chair.computer:
        return you() if seat == view.seat else None
    words = word_list_name(view.settings.word_list, view.tile_set)
    return tag("span.about", level(chair), tag("small", words))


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
        sign,
        tag("b.name", name),
        tag("span.score", tag("strong", points, data_seat=seat, data_counts=True), about),
        said,
        aria_current="true" if turn else None,
    )


@cached(512)
def _bag_and_moves(count: int) -> Markup:
    label = ngettext("{count} tile in the bag", "{count} tiles in the bag", count)
    return join(
        worded_button("bag", _("Bag"), tag("b", count), data_do="unseen", title=label),
        worded_button("list", _("Moves"), data_do="moves"),
        tag(
            "button.button.for-readers",
            _("The board in words"),
            type="button",
            data_do="read_board",
        ),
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
