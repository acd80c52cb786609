import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.server import ROOT, clean_environment
from ui.terminal.arguments import parse

MANUAL = "".join(page.read_text() for page in sorted(ROOT.glob("docs/*/*.md"))).replace("\\\n", "")


def lines_of(unit):
    return dict(line.split("=", 1) for line in unit.splitlines() if line[:1].isalpha())


def test_the_unit_starts_this_installation_with_these_settings(sobremesa, tmp_path):
    data = tmp_path / "my games"
    printed = sobremesa("service", "--data", data, "--port", 9000, SOBREMESA_LANGUAGE="ca")
    unit = lines_of(printed.out)
    python, script, *arguments = shlex.split(unit["ExecStart"])
    options = parse(arguments)
    assert (python, script) == (sys.executable, str(ROOT / "main.py"))
    assert (options.command, options.port, options.language) == ("serve", 9000, "ca")
    assert shlex.split(unit["ReadWritePaths"]) == [str(options.data)] == [str(data)]
    assert unit["User"] == data.owner()
    assert (unit["Restart"], unit["WantedBy"]) == ("on-failure", "multi-user.target")


def test_it_may_write_backups_and_starts_without_their_disk(sobremesa, tmp_path):
    unit = lines_of(sobremesa("service", "--data", tmp_path, "--backup-to", "/mnt/my usb").out)
    assert shlex.split(unit["ReadWritePaths"]) == [str(tmp_path), "-/mnt/my usb"]
    assert unit["RequiresMountsFor"] == str(tmp_path)
    assert str(parse(shlex.split(unit["ExecStart"])[2:]).backup_to) == "/mnt/my usb"


def test_a_password_stays_out_of_the_unit_which_will_not_start_without_it(sobremesa, tmp_path):
    printed = sobremesa("service", "--data", tmp_path, "--password", "sesame")
    assert "sesame" not in printed.out + printed.err
    assert lines_of(printed.out)["EnvironmentFile"] == "/etc/sobremesa.env"
    assert "/etc/sobremesa.env" in printed.err


@pytest.mark.parametrize(("port", "capability"), [(80, "CAP_NET_BIND_SERVICE"), (8080, "")])
def test_only_a_low_port_is_given_a_privilege(sobremesa, tmp_path, port, capability):
    unit = lines_of(sobremesa("service", "--data", tmp_path, "--port", port).out)
    assert unit["CapabilityBoundingSet"] == unit["AmbientCapabilities"] == capability


def test_systemd_expands_nothing_in_a_folders_name(sobremesa, tmp_path):
    unit = lines_of(sobremesa("service", "--data", tmp_path / '100% "$HOME"').out)
    assert unit["ExecStart"].endswith(r'/100%% \"$$HOME\""')
    assert unit["ReadWritePaths"].endswith(r'/100%% \"$HOME\""')


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_it(sobremesa, tmp_path):
    unit = tmp_path / "sobremesa.service"
    folders = "--data", tmp_path / '100% "my" games', "--backup-to", "/mnt/my usb"
    unit.write_text(sobremesa("service", *folders).out)
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0
    assert unit.name not in checked.stderr


@pytest.mark.parametrize(("flag", "replaced"), [("--port", True), ("--prot", False)])
def test_a_slip_in_the_manuals_command_leaves_the_old_unit(tmp_path, flag, replaced):
    # Each way in which the manual takes the unit from the command to its place.
    [saving] = set(re.findall(r"^sobremesa service\b[^|>\n]*([|>].*)", MANUAL, re.M))
    unit = tmp_path / "system/sobremesa.service"
    unit.parent.mkdir()
    unit.write_text("the old one")
    command = [sys.executable, ROOT / "main.py", "service", "--data", "data", flag, 9000]
    saving = saving.replace("sudo ", "").replace("/etc/systemd/", "")
    script = f"{shlex.join(map(str, command))} {saving}"
    subprocess.run(script, shell=True, cwd=tmp_path, env=clean_environment(), capture_output=True)
    assert ("--port 9000" if replaced else "the old one") in unit.read_text()


def test_the_manual_has_uv_compile_what_the_unit_will_not_be_able_to():
    commands = re.findall(r"uv tool (?:install|upgrade)[^`\n]*", MANUAL)
    assert commands
    assert [command for command in commands if "--compile-bytecode" not in command] == []
