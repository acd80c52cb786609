"""The words that a Hunspell dictionary stands for: its stems, with their affixes applied.

Compounding is left out, and so is any affix that no tile could spell, such as l' or -ho.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

_ENTRY = re.compile(r"^([^\s/#][^\t\r\n/]*?)(?:/(\S*).*|\t.*| +\w\w:.*| *)$", re.MULTILINE)
_NOT_ALONE = "NEEDAFFIX", "ONLYINCOMPOUND", "CIRCUMFIX"
_DEPTH = 2
"""Hunspell takes at most two suffixes off a word."""

Flags = frozenset[str]


class _Affix(NamedTuple):
    strip: str
    add: str
    flags: Flags
    """The affixes that may follow."""
    fits: re.Pattern[str]
    combines: bool


class Affixes:
    """An .aff file. With none, a dictionary gives only its stems."""

    def __init__(self, text: str = "") -> None:
        """Raises `ValueError`, which names the line, if it is malformed."""
        self._options: dict[str, str] = {}
        self._aliases: list[str] = []
        self._combines: dict[tuple[str, str], bool] = {}
        self._rules: dict[tuple[str, str], list[_Affix]] = defaultdict(list)
        for number, line in enumerate(text.splitlines(), 1):
            try:
                self._read(line.split())
            except (ValueError, re.error) as error:
                raise ValueError(f"line {number} of its .aff file is malformed") from error

    def entries(self, dictionary: str) -> Iterator[tuple[str, Flags]]:
        for entry in _ENTRY.finditer(dictionary.replace("\r", "\n")):
            if not entry[1].isdigit():
                yield entry[1], self._flags(entry[2] or "")

    def forbids(self, flags: Flags) -> bool:
        return self._options.get("FORBIDDENWORD") in flags

    def forms(self, stem: str, flags: Flags) -> Iterator[str]:
        for word, own, combines in [(stem, flags, True), *self._suffixed(stem, flags, _DEPTH)]:
            if not any(self._options.get(option) in own for option in _NOT_ALONE):
                yield word
            for prefix in self._fitting("PFX", word, flags | own):
                if word == stem or (combines and prefix.combines):
                    yield prefix.add + word.removeprefix(prefix.strip)

    def _suffixed(self, word: str, flags: Flags, depth: int) -> Iterator[tuple[str, Flags, bool]]:
        for suffix in self._fitting("SFX", word, flags) if depth else ():
            longer = word.removesuffix(suffix.strip) + suffix.add
            yield longer, suffix.flags, suffix.combines
            yield from self._suffixed(longer, suffix.flags, depth - 1)

    def _fitting(self, kind: str, word: str, flags: Flags) -> list[_Affix]:
        rules = (rule for flag in flags for rule in self._rules.get((kind, flag), ()))
        return [rule for rule in rules if rule.fits.search(word)]

    def _read(self, fields: list[str]) -> None:
        match fields:
            case ["PFX" | "SFX" as kind, flag, combines, _, *_] if (
                kind,
                flag,
            ) not in self._combines:
                self._combines[kind, flag] = combines == "Y"
            case ["PFX" | "SFX" as kind, flag, strip, add, *rest]:
                self._add_rule(kind, flag, strip, add, rest[0] if rest else ".")
            case ["AF", flags, *_]:
                self._aliases.append(flags)  # the first is their count, so they count from 1
            case [option, value, *_]:
                self._options[option] = value

    def _add_rule(self, kind: str, flag: str, strip: str, add: str, condition: str) -> None:
        add, _, flags = add.partition("/")
        strip, add = ("" if part == "0" else part for part in (strip, add))
        if re.search("['’-]", add):
            return
        condition = re.sub(r"[^\w.\[\]^]", lambda char: re.escape(char[0]), condition)
        if kind == "PFX":
            fits = re.compile(f"^(?={re.escape(strip)}){condition}")
        else:
            fits = re.compile(f"{condition}$(?<={re.escape(strip)})")
        rule = _Affix(strip, add, self._flags(flags), fits, self._combines[kind, flag])
        self._rules[kind, flag].append(rule)

    def _flags(self, text: str) -> Flags:
        if text.isdecimal() and int(text) < len(self._aliases):
            text = self._aliases[int(text)]
        style = self._options.get("FLAG", "")
        return frozenset(re.findall({"long": "..", "num": r"\d+"}.get(style, "."), text))


def words_of(dictionary: str, affixes: Affixes) -> Iterator[str]:
    """Every form as it is written, names included, but for those that it forbids."""
    forbidden = {stem for stem, flags in affixes.entries(dictionary) if affixes.forbids(flags)}
    for stem, flags in affixes.entries(dictionary):
        if not affixes.forbids(flags):
            yield from (word for word in affixes.forms(stem, flags) if word not in forbidden)
