"""What happened, and what to do, in words."""

from markupsafe import Markup

from core.apalabrados.attempt import Attempt
from core.apalabrados.figures import EXCHANGE, REJECTED, WORD
from core.apalabrados.rules import Ending, Turn
from core.apalabrados.scoring import Play, Word
from core.apalabrados.tiles import TileSet, spelt
from core.apalabrados.view import View
from core.game import Event, Feat
from ui.apalabrados import objecting
from ui.apalabrados.board import square_name
from ui.kit.language import _, listing, ngettext
from ui.kit.markup import Child, tag
from ui.kit.verbatim import Verbatim
from ui.table.names import Names

_WORDS_SUMMED = 3


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def words_of(play: Play) -> str:
    """Each word with its points: CASA 18 + AS 2 = 20. Many words give only their total."""
    words = [Verbatim(word.text) for word in play.words]
    if (len(words) == 1 and not play.bonus) or len(words) > _WORDS_SUMMED:
        return f"{', '.join(f'{word}' for word in words)}: {points(play.points)}"
    parts = [f"{text} {word.points}" for text, word in zip(words, play.words, strict=True)]
    parts += [_("bonus {points}", points=play.bonus)] if play.bonus else []
    return f"{' + '.join(parts)} = {play.points}"


def main_word(play: Play) -> Verbatim:
    return Verbatim(play.words[0].text)


def to_judge(play: Play) -> Child:
    """The main word large, with the others and their points beside it."""
    main, *others = (Verbatim(word.text) for word in play.words)
    rest = "".join(f"+ {word} " for word in others)
    return (
        tag("span.word", main, id="to-judge", data_sound="tile"),
        " ",
        tag("span.worth", rest, bool(rest) and "· ", points(play.points)),
    )


def hint_for(event: Event) -> str:
    """For any hint but a word, which is laid on the board."""
    if event["type"] == "accept":
        return _("The computer knows these words.")
    if event["type"] == "reject":
        return _(
            "The computer does not know {words}.", words=listing(map(Verbatim, event["unknown"]))
        )
    return _("The computer finds no word with these tiles.")


def missing(attempt: Attempt, tile_set: TileSet) -> str:
    """Why some letters that were typed are not on the board."""
    letters = attempt.missing
    if attempt.runs_off_the_board:
        return _("It does not fit.")
    if unknown := [Verbatim(letter) for letter in letters if letter not in tile_set.values]:
        return _("There is no {letter} tile in this game.", letter=unknown[-1])
    if letters:
        return _(
            "Not on your rack: {letters}.", letters=listing(Verbatim(spelt(x)) for x in letters)
        )
    return ""


def breakdown(play: Play) -> Markup:
    bonus = bool(play.bonus) and tag("li", tag("b", _("All seven tiles")), f" +{play.bonus}")
    return tag("ul.breakdown", map(_word_sum, play.words), bonus)


def told(turn: Turn, names: Names, me: int | None = None) -> str:
    name = names[turn.seat]
    if turn.play:
        word, score = main_word(turn.play), points(turn.play.points)
        if turn.seat == me:
            return _("You played {word} for {points}.", word=word, points=score)
        return _("{name} played {word} for {points}.", name=name, word=word, points=score)
    if turn.exchanged:
        tiles = ngettext("{count} tile", "{count} tiles", turn.exchanged)
        if turn.seat == me:
            return _("You exchanged {tiles}.", tiles=tiles)
        return _("{name} exchanged {tiles}.", name=name, tiles=tiles)
    return _("You passed.") if turn.seat == me else _("{name} passed.", name=name)


def line(feat: Feat, names: Names) -> str:
    name = names[feat["seat"]]
    if feat["kind"] == WORD:
        details = {"name": name, "word": Verbatim(feat["text"]), "points": points(feat["score"])}
        return _("{name} played {word} for {points}.", **details)
    if feat["kind"] == REJECTED:
        return _(
            "{name}'s word was rejected: {words}.",
            name=name,
            words=listing(map(Verbatim, feat["text"].split())),
        )
    if feat["kind"] == EXCHANGE:
        return _("{name} exchanged tiles.", name=name)
    return _("{name} passed.", name=name)


def latest(view: View, names: Names) -> str:
    if view.withdrawn:
        if view.player == view.seat:
            return _("You withdrew the word.")
        return _("{name} withdrew the word.", name=names[view.player])
    if rejection := view.just_rejected:
        word = listing(map(Verbatim, view.rejected_words))
        if rejection.unknown:
            return _(
                "The computer does not know {words}.",
                words=listing(map(Verbatim, rejection.unknown)),
            )
        if view.objection:
            return objecting.in_brief(view.objection)
        if view.seat == rejection.judge:
            return _("You rejected {word}.", word=word)
        return _("{name} rejected {word}.", name=names[rejection.judge], word=word)
    if view.turns:
        return told(view.turns[-1], names, view.seat)
    if view.player == view.seat:
        return _("The draw says that you start.")
    return _("The draw says that {name} starts.", name=names[view.player])


def news(view: View, names: Names) -> str:
    if view.pending:
        offered = told(Turn(view.player, view.pending), names)
        return " ".join([offered, _("Do you accept it?")])
    if view.just_rejected and view.objection:
        return objecting.in_full(view.objection, names[view.just_rejected.judge])
    return latest(view, names)


def instruction(view: View, names: Names) -> str:
    mine = view.player == view.seat
    if view.pending and view.seat == view.next_player:
        if view.trusting:
            return _("Accepting. Reject it to be asked again.")
        return _("Do you accept {name}'s word?", name=names[view.player])
    if view.pending:
        judge = names[view.next_player]
        if not mine:
            return _("{judge} is judging {name}'s word", judge=judge, name=names[view.player])
        return _("Waiting for {name}'s verdict", name=judge)
    if not mine:
        return _("It is {name}'s turn", name=names[view.player])
    if view.just_rejected and view.just_rejected.unknown:
        return _("Try another word, or insist on that one")
    if not view.rack:
        return _("You have no tiles left, so you pass")
    return _("Your turn: place a word") if view.board else _("Your turn: place a word on the star")


def resigned(view: View, names: Names) -> str:
    return _("{name} resigned.", name=names[view.resigned[-1]])


def why_it_ended(view: View, names: Names) -> str:
    if view.ending is Ending.RESIGNATION:
        return resigned(view, names)
    return _("The bag is empty and everyone has passed.")


def where(play: Play) -> str:
    """For someone who cannot see the board."""
    word = play.words[0]
    is_down = any(row != word.start[0] for row, _column in play.tiles)
    direction = _("down") if is_down else _("across")
    return f"{square_name(word.start)}, {direction}"


def tip(view: View, *, has_laid: bool) -> tuple[str, str] | None:
    """A line and what it is about, until a newcomer has played a word and judged one."""
    played = {turn.seat for turn in view.turns if turn.play}
    if view.pending:
        is_first = view.seat == view.next_player and view.player not in played
        return (_("You are the dictionary. Is it a word?"), "verdict") if is_first else None
    if view.player != view.seat or view.seat in played or view.just_rejected:
        return None
    if has_laid:
        return _("Go on in one line, and then tap Play."), "play"
    return _("Tap a tile, and then a square."), "rack"


def _word_sum(word: Word) -> Markup:
    letters = "+".join(map(str, word.letter_points))
    total = f"({letters}) × {word.factor}" if word.factor > 1 else letters
    return tag(
        "li", tag("b", Verbatim(word.text)), f" {square_name(word.start)}: {total} = {word.points}"
    )
