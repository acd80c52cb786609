import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import platformdirs
import pytest

from tests.server import ROOT
from ui.kit.language import LANGUAGES
from ui.terminal.arguments import parse
from ui.terminal.commands import COMMANDS
from ui.terminal.settings import SETTINGS

MANUAL = "".join(
    (ROOT / f"docs/hosts/{page}.md").read_text() for page in ("hosting", "looking-after")
)


def test_with_nothing_said_it_serves_the_network_and_trusts_no_proxy():
    options = parse([])
    assert (options.command, options.host, options.port) == ("serve", "0.0.0.0", 8080)
    assert (options.trusted_proxy, options.password) == (None, None)
    assert options.data == platformdirs.user_data_path("sobremesa", appauthor=False)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("host", "[::1]", "::1"),
        ("port", "9000", 9000),
        ("data", "~/games", Path.home() / "games"),
        ("public_url", "HTTPS://Games.Example.org:443/Play/", "https://games.example.org/Play"),
        ("public_url", "http://peña.example:81", "http://xn--pea-8ma.example:81"),
        ("language", "CA", "ca"),
        ("trusted_proxy", "127.0.0.1, 10.0.0.0/8", "127.0.0.1,10.0.0.0/8"),
        ("password", "open sesame", "open sesame"),
        ("pace", "0", 0),
    ],
)
def test_a_setting_is_a_flag_and_also_a_variable(monkeypatch, name, text, value):
    assert getattr(parse([f"--{name.replace('_', '-')}", text]), name) == value
    monkeypatch.setenv(f"SOBREMESA_{name.upper()}", text)
    assert getattr(parse(["serve"]), name) == value


def test_a_switch_takes_no_value_and_reaches_the_unit(sobremesa, monkeypatch, tmp_path):
    assert (parse([]).no_push, parse(["--no-push", "serve"]).no_push) == (False, True)
    assert " --no-push\n" in sobremesa("service", "--data", tmp_path, "--no-push").out
    monkeypatch.setenv("SOBREMESA_NO_PUSH", "1")
    assert parse([]).no_push


def test_a_flag_wins_over_its_variable_and_an_empty_variable_is_unset(monkeypatch):
    monkeypatch.setenv("SOBREMESA_PORT", "nonsense")
    monkeypatch.setenv("SOBREMESA_HOST", "")
    options = parse(["--port", "9000"])
    assert (options.host, options.port) == ("0.0.0.0", 9000)


def test_a_command_minds_only_its_own_settings_wherever_they_come(monkeypatch):
    monkeypatch.setenv("SOBREMESA_PORT", "nonsense")
    assert parse(["--data", "/games", "players"]).data == Path("/games")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("host", "http://pi"),
        ("port", "eighty"),
        ("port", "65536"),
        ("port", "0"),
        ("data", "two\nlines"),
        ("data", "~nobody-has-this-name/games"),
        ("public-url", "games.example.org"),
        ("public-url", "https://"),
        ("public-url", "https://games.example.org/?a=b"),
        ("public-url", "https://games.example.org:port"),
        ("language", "zz"),
        ("trusted-proxy", "*"),
        ("trusted-proxy", "0.0.0.0/0"),
        ("password", " "),
        ("pace", "nan"),
    ],
)
def test_a_bad_value_gets_one_line_that_says_where_it_came_from(sobremesa, tmp_path, name, text):
    variables = {"SOBREMESA_DATA": str(tmp_path)}
    flag, variable = f"--{name}", f"SOBREMESA_{name.upper().replace('-', '_')}"
    assert sobremesa("service", flag, text, **variables).complaint.startswith(f"{flag} must be")
    variables[variable] = text
    assert sobremesa("service", **variables).complaint.startswith(f"{variable} must be")


def test_a_bad_password_is_not_repeated(sobremesa):
    assert "sesame" not in sobremesa("service", "--password", "open\tsesame").complaint


@pytest.mark.parametrize("arguments", [["dance"], ["players", "--loud"], ["backup"]])
def test_a_command_that_makes_no_sense_points_to_the_help(sobremesa, arguments):
    assert "--help" in sobremesa(*arguments).complaint


def test_the_help_and_the_manual_have_every_command_and_setting(sobremesa):
    shown = sobremesa("--help").out
    names = [name for setting in SETTINGS for name in (setting.flag, setting.variable)]
    assert [name for name in (*names, *COMMANDS) if name not in shown or name not in MANUAL] == []


def test_the_help_names_every_language():
    [setting] = [setting for setting in SETTINGS if setting.name == "language"]
    assert set(LANGUAGES) <= set(setting.help.replace(",", "").split())


def test_the_version_is_the_installed_one(sobremesa):
    assert sobremesa("--version").out == f"sobremesa {version('sobremesa')}\n"


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["replay", "missing.json"]])
def test_quick_commands_load_neither_the_web_server_nor_the_database(arguments):
    command = [sys.executable, "-X", "importtime", ROOT / "main.py", *arguments]
    imported = subprocess.run(command, capture_output=True, text=True).stderr.split()
    assert "ui.terminal.arguments" in imported
    assert {"nicegui", "babel", "tinydb", "pydantic", "charset_normalizer"}.isdisjoint(imported)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("SOBREMESA_SETTINGS", str(tmp_path / "settings.toml"))
    return tmp_path / "settings.toml"


def test_the_file_comes_after_flags_and_variables(file, monkeypatch):
    lines = "port = 1", "pace = 0.5", 'language = "en"', "no_push = true", 'data = "games"'
    file.write_text("\r\n".join(lines), encoding="utf-8-sig")
    monkeypatch.setenv("SOBREMESA_PORT", "2")
    monkeypatch.setenv("SOBREMESA_LANGUAGE", "ca")
    options = parse(["--port", "3"])
    assert (options.port, options.language, options.pace, options.no_push) == (3, "ca", 0.5, True)
    assert parse(["players"]).data == file.parent / "games"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("language = es", "A line is like"),
        ("backup-to = '/mnt'", "The nearest is backup_to"),
        ("port = 70000", "must be a number"),
        ("password = true", "must be a line of text"),
        ("[host]", "must be an IP address"),
        ("pace = 2", "Cannot overwrite"),
    ],
)
def test_a_mistake_in_the_file_names_its_line(sobremesa, file, line, why):
    file.write_text(f"# port\npace = 1\n{line}")
    said = sobremesa("players").complaint
    assert (str(file) in said, "line 3" in said, why in said) == (True, True, True)


def test_a_file_that_was_named_must_be_there_or_its_password_would_be_dropped(sobremesa, file):
    assert sobremesa("service").complaint.startswith(f"Cannot read {file}")


def test_a_unit_leaves_to_the_file_what_the_file_says(sobremesa, file):
    file.write_text('data = "games"\nport = 9000\npassword = "sesame"')
    unit = sobremesa("service", "--language", "ca").out
    assert f" serve --settings {file} --language ca\n" in unit
    assert "sesame" not in unit
