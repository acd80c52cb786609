"""The commands and their flags. It imports nothing heavy, so that --help is quick."""

import os
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from ui.terminal.settings import (
    DATA,
    FILE,
    SETTINGS,
    BadSetting,
    Setting,
    Values,
    given,
    with_defaults,
)
from ui.terminal.settings_file import read_settings

_SEAT = "the seat's number, or who sits there"
_MATCH = "a match: its link, or the code that `sobremesa matches` shows"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.\n")


def parse(arguments: Sequence[str]) -> Namespace:
    """Exits, with one line, if they make no sense."""
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.version:
        print(f"sobremesa {installed_version()}")
        parser.exit()
    try:
        if options.minded:
            _settle(options)
    except BadSetting as error:
        parser.exit(2, f"{error}\n")
    return options


def flags_among(arguments: Sequence[str]) -> Values:
    """The settings that a command line gives. Raises `BadSetting`."""
    return given(SETTINGS, _parser().parse_args(arguments), {})


def _settle(options: Namespace) -> None:
    """Gives it every setting's value, and apart those that were `given` and those `saved`."""
    named = given([FILE], options, os.environ).get(FILE.name)
    options.settings = file = named or FILE.default
    # A file that was named must be there, or its loss would drop the password.
    is_needed = named and options.command != "setup"
    options.saved = read_settings(file) if is_needed or file.exists() else {}
    options.given = given(options.minded, options, os.environ)
    vars(options).update(vars(with_defaults(options.saved | options.given)))


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="sobremesa",
        usage="%(prog)s [COMMAND] [SETTING ...]",
        description="Two table games that friends play from a browser link.",
        epilog="With no command, it serves. `sobremesa COMMAND --help` explains each one.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", prog=parser.prog
    )
    parser.set_defaults(command="serve")
    _add_settings(parser, SETTINGS)

    def command(name: str, does: str, settings: Sequence[Setting] = (DATA,)) -> ArgumentParser:
        description = f"{does[0].upper()}{does[1:]}."
        added = commands.add_parser(name, help=does, description=description, allow_abbrev=False)
        _add_settings(added, settings)
        return added

    command("serve", "serve the games until stopped", SETTINGS)
    setup = command("setup", "start at boot, with backups and a link that lasts", SETTINGS)
    setup.add_argument("--yes", action="store_true", help="take the default of every question")
    setup.add_argument("--dry-run", action="store_true", help="only show what it would do")
    setup.add_argument("--undo", action="store_true", help="remove the service; the data stays")
    setup.add_argument(
        "--funnel", action=BooleanOptionalAction, help="let friends outside in through Tailscale"
    )
    upgrade = command("upgrade", "install a new version beside this one, try it, and switch")
    upgrade.add_argument(
        "source", metavar="SOURCE", nargs="?", help="a wheel or a git URL (default: as installed)"
    )
    command("service", "print a systemd unit that serves with these settings", SETTINGS)

    backup = command("backup", "write everything to one archive, even while people play")
    backup.add_argument("file", metavar="FILE", type=Path, help="the .tar.gz to write")
    backup.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    restore = command("restore", "check a backup and put it in the data folder (server stopped)")
    restore.add_argument("file", metavar="FILE", type=Path, help="what `sobremesa backup` wrote")
    restore.add_argument(
        "--overwrite", action="store_true", help="if the folder has data, move that aside"
    )

    host_link = command("host-link", "print a link that gives you the host's page")
    host_link.add_argument("--revoke", action="store_true", help="take that page away instead")
    command("check", "say whether the data, the server and its public URL are well")
    command("circles", "list the circles")
    command("players", "list the players who have a key")
    command("matches", "list the matches")
    reset_key = command("reset-key", "print a link that brings a player back, with a new key")
    seat_link = command("seat-link", "print a link that gives a lost seat back")
    seat_link.add_argument("match", metavar="MATCH", help=_MATCH)
    seat_link.add_argument("seat", metavar="SEAT", help=_SEAT)
    delete_player = command("delete-player", "delete a person and their key (server stopped)")
    delete_match = command("delete-match", "delete a match and its chat (server stopped)")
    delete_match.add_argument("match", metavar="MATCH", help=_MATCH)
    for named in (reset_key, delete_player):
        named.add_argument(
            "name", metavar="NAME|MATCH", help="a player's name, or with SEAT a match"
        )
        named.add_argument("seat", metavar="SEAT", nargs="?", help=_SEAT)
    for deleting in (delete_player, delete_match):
        deleting.add_argument("--yes", action="store_true", help="do not ask first")

    export = command("export", "write the records of matches, a file for each")
    export.add_argument("folder", metavar="FOLDER", type=Path, help="where to write them")
    export.add_argument(
        "matches", metavar="MATCH", nargs="*", default=[], help=f"{_MATCH} (default: all finished)"
    )
    replay = command("replay", "play records through the rules, and say how each ends", ())
    replay.add_argument("--json", action="store_true", help="print a line of JSON for each")
    replay.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a record")
    return parser


def _add_settings(parser: ArgumentParser, settings: Sequence[Setting]) -> None:
    parser.set_defaults(minded=settings)
    group = parser.add_argument_group("settings")
    for setting in (*settings, FILE) if settings else ():
        default = setting.default or ("none" if setting.metavar else "0")
        text = f"{setting.help} (or {setting.variable}; default: {default})".replace("%", "%%")
        # With no default here, a flag counts whether it comes before the command or after.
        add = partial(group.add_argument, setting.flag, default=SUPPRESS, help=text)
        if setting.metavar:
            add(metavar=setting.metavar)
        else:
            add(action="store_const", const="1")


def installed_version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("sobremesa")
    except PackageNotFoundError:
        return "(not installed)"
