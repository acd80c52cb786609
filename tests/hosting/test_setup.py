"""`sobremesa setup`, against a scratch root."""

import io
import shutil
import subprocess
from urllib.request import urlopen

import pytest

from tests.hosting.pi import CARD, FSTAB, STICK, disk
from tests.hosting.stand_ins import NAME
from tests.server import free_port
from ui.terminal.install import stick


def answers(url):
    try:
        return urlopen(url).status == 200
    except OSError:
        return False


def typing(monkeypatch, *lines):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


def test_the_defaults_then_one_change_and_then_undoing(pi, sobremesa, monkeypatch):
    typing(monkeypatch, *[""] * 5)
    said = sobremesa("setup", *pi.flags)
    assert (said.status, said.err) == (0, "")
    assert f"ok     Server       Up at {pi.url}." in said.out
    assert f"http://raspberrypi.local:{pi.port}" in said.out
    assert answers(said.link), "the host's link"
    assert "/host-link/" in said.link
    assert (pi.state["enabled"], pi.state["funnel"], pi.file.stat().st_mode & 0o77) == (
        True,
        None,
        0,
    )
    own, added = pi.fstab.read_text().splitlines()
    assert (own, added.split()[0]) == (FSTAB, "UUID=7A3C-91D0")
    assert {"nofail", "x-systemd.automount", "umask=077"} < set(added.split()[3].split(","))
    assert stick.backups_folder().is_dir()
    assert sobremesa("matches").status == 0, "no command needs --data"

    before = pi.as_it_is()
    assert "nothing to change" in sobremesa("setup", "--yes").out
    assert (pi.as_it_is(), pi.state["starts"]) == (before, 1)

    settings, port = pi.settings, free_port()
    pi.file.write_text(f"# mine\n{pi.file.read_text()}")
    typing(monkeypatch, "")
    assert sobremesa("setup", "--port", port).status == 0
    assert pi.settings == settings | {"port": port}
    assert pi.file.read_text().startswith("# mine\n")
    assert answers(f"http://127.0.0.1:{port}")

    assert sobremesa("setup", "--undo", "--yes").status == 0
    assert not any([pi.unit.exists(), pi.state["enabled"], answers(f"http://127.0.0.1:{port}")])
    assert sobremesa("matches").status == 0


@pytest.mark.parametrize("way", ["--dry-run", "no", "nobody there"])
def test_it_changes_nothing_until_it_is_told_to(pi, sobremesa, monkeypatch, way):
    before = pi.as_it_is()
    typing(monkeypatch, *{"--dry-run": "yyyy", "no": "yyynn", "nobody there": ""}[way])
    said = sobremesa("setup", *pi.flags, *[way] * (way == "--dry-run"))
    assert "This will:" in said.out
    assert (pi.as_it_is(), pi.data.exists()) == (before, False)
    assert "sudo" not in (pi.root / "calls").read_text()


@pytest.mark.parametrize(
    "broken", ["sudo mv", "systemctl restart mnt", "systemctl enable", "tailscale funnel --bg"]
)
def test_a_step_that_fails_says_why_and_leaves_things_as_they_were(pi, sobremesa, broken):
    pi.change(fails=broken)
    before = pi.as_it_is()
    said = sobremesa("setup", "--yes", "--funnel", *pi.flags)
    assert said.status == 1
    assert broken in said.err.splitlines()[-1]
    assert pi.as_it_is() == before
    assert not answers(pi.url)


def test_a_setting_that_the_server_cannot_start_with_leaves_the_old_one_serving(pi, sobremesa):
    sobremesa("setup", "--yes", *pi.flags)
    before = pi.as_it_is()
    said = sobremesa("setup", "--yes", "--data", pi.root / "etc")
    assert "The server did not start" in said.complaint
    assert pi.as_it_is() == before
    assert pi.state["starts"] == 3


def test_the_flags_of_an_earlier_unit_are_kept(pi, sobremesa):
    pi.unit.write_text(
        sobremesa(
            "service", *pi.flags, "--no-push", "--language", "ca", SOBREMESA_SETTINGS="/dev/null"
        ).out
    )
    pi.change(disks=[CARD])
    said = sobremesa("setup", "--yes", "--pace", 2)
    assert (said.status, "plug in a USB stick" in said.out) == (0, True)
    kept = {"data": str(pi.data), "port": pi.port, "no_push": True, "language": "ca", "pace": 2}
    assert kept.items() <= pi.settings.items()
    assert "--language" not in pi.unit.read_text()


def test_a_funnel_comes_with_a_password_and_goes_with_the_service(pi, sobremesa):
    said = sobremesa("setup", "--yes", "--funnel", *pi.flags)
    assert (said.status, pi.state["funnel"]) == (0, pi.url)
    assert f"https://{NAME}/host-link/" in said.out
    assert pi.settings["trusted_proxy"] == "127.0.0.1"
    assert pi.settings["password"] in said.out
    assert pi.settings["password"] not in pi.unit.read_text()
    assert "nothing to change" in sobremesa("setup", "--yes").out
    sobremesa("setup", "--undo", "--yes")
    assert (pi.state["funnel"], "public_url" in pi.settings) == (None, False)


def test_a_funnel_to_another_program_is_left_alone(pi, sobremesa):
    pi.change(signed_in=True, funnel="http://127.0.0.1:3")
    before = pi.as_it_is()
    assert "something else" in sobremesa("setup", "--yes", "--funnel", *pi.flags).complaint
    assert pi.as_it_is() == before


def test_only_a_free_usb_disk_that_can_be_written_as_it_is_is_offered(pi):
    boot = disk("sdb", "usb", ("vfat", "1", None), ("ext4", "2", "/"))
    unfit = disk("sdc", "usb", ("ntfs", "3"), (None, None))
    on_a_desktop = disk("sdd", "usb", ("ext4", "44", "/media/pi/KINGSTON"))
    pi.change(disks=[CARD, boot, unfit, disk("sde", "usb"), on_a_desktop, STICK])
    pi.fstab.write_text("")
    assert [found.uuid for found in stick.found()] == ["44", "7A3C-91D0"]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_its_unit_and_makes_the_stick_mount_itself(
    pi, sobremesa, tmp_path
):
    sobremesa("setup", "--yes", *pi.flags)
    checked = subprocess.run(["systemd-analyze", "verify", pi.unit], capture_output=True, text=True)
    assert (checked.returncode, pi.unit.name in checked.stderr) == (0, False)
    pi.fstab.write_text(pi.fstab.read_text().replace(str(pi.root), ""))
    (units := tmp_path / "units").mkdir()
    generator = "/lib/systemd/system-generators/systemd-fstab-generator"
    variables = {"SYSTEMD_FSTAB": pi.fstab, "SYSTEMD_IN_INITRD": "0", "container": ""}
    subprocess.run([generator, units, units, units], env=variables, capture_output=True)
    [wanted] = pi.state["active"][1:]
    assert "Where=/mnt/sobremesa/stick" in (units / wanted).read_text()
