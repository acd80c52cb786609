"""The TOML file in which the settings are saved."""

import contextlib
import difflib
import re
import tomllib
from pathlib import Path

from ui.terminal.settings import SETTINGS, BadSetting, Values

_BY_NAME = {setting.name: setting for setting in SETTINGS}


def read_settings(file: Path) -> Values:
    """Raises `BadSetting`."""
    try:
        text = file.read_text(encoding="utf-8-sig")
        with contextlib.chdir(file.parent):  # a relative folder is the same for every command
            return _values(text, file)
    except OSError as error:
        raise BadSetting(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeError as error:
        raise BadSetting(f"Save {file} as UTF-8.") from error


def rewritten(file: Path, saved: Values, wanted: Values) -> str:
    """Its text with those values. The host's comments stay."""
    import tomlkit  # only setup writes, so no other command waits for it

    document = tomlkit.parse(file.read_text(encoding="utf-8-sig") if file.exists() else "")
    for name in saved.keys() - wanted.keys():
        del document[name]
    for name, value in wanted.items():
        if name not in saved or saved[name] != value:
            document[name] = str(value) if isinstance(value, Path) else value
    return document.as_string()


def _values(text: str, file: Path) -> Values:
    try:
        entries = tomllib.loads(text + "\n")  # or a mistake in the last line has no number
    except tomllib.TOMLDecodeError as error:
        raise BadSetting(f'{file}: {error}. A line is like: language = "es"') from error
    values = {}
    for name, entry in entries.items():
        source = f"{file}, line {_line_of(name, text)}: {name}"
        if not (setting := _BY_NAME.get(name)):
            [nearest] = difflib.get_close_matches(name, _BY_NAME, 1, cutoff=0)
            raise BadSetting(f"{source} is not a setting. The nearest is {nearest}.")
        if isinstance(entry, list | dict) or (isinstance(entry, bool) and setting.metavar):
            raise BadSetting(f"{source} must be {setting.expected}.")
        spelt = str(int(entry) if isinstance(entry, bool) else entry)
        values[name] = setting.read(spelt, source)
    return values


def _line_of(name: str, text: str) -> int:
    found = re.search(rf"^[ \t\[\"']*{re.escape(name)}\b", text, re.M)
    return text.count("\n", 0, found.start() if found else 0) + 1
