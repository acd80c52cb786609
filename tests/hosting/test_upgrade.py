"""`sobremesa upgrade`, with small wheels that run this checkout, and so need no download."""

import shutil
import subprocess
import sys
import sysconfig
import zipfile
from urllib.request import urlopen

import psutil
import pytest

from tests.server import ROOT
from ui.terminal.install import upgrade
from ui.terminal.install.system import comes_up

RUNS_THIS_CHECKOUT = f"""
import sys
sys.path[:0] = [{str(ROOT)!r}, {sysconfig.get_path("purelib")!r}]
import main as this_checkout

def main():
    if "--version" in sys.argv:
        return print("sobremesa VERSION")
    FAULT
    return this_checkout.main()
"""
FAULTS = {
    "does not serve the lobby: boom": 'if "serve" in sys.argv: sys.exit("boom")',
    "not find the same matches": 'if "matches" in sys.argv: return print("MATCH")',
    "The server did not start": """
    if "serve" in sys.argv and "--no-push" not in sys.argv:
        from storage.checksums import encode
        open("home/data/format.json", "wb").write(encode({"format": 99}))
        sys.exit("It converted the data, and then failed")""",
}


def wheel(folder, version, fault=""):
    file, about = folder / f"sobremesa-{version}-py3-none-any.whl", f"sobremesa-{version}.dist-info"
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in {
            "next_one.py": RUNS_THIS_CHECKOUT.replace("VERSION", version).replace("FAULT", fault),
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: sobremesa\nVersion: {version}\n",
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{about}/entry_points.txt": "[console_scripts]\nsobremesa = next_one:main\n",
            f"{about}/RECORD": "",
        }.items():
            archive.writestr(name, text)
    return file


@pytest.fixture
def command(pi, sobremesa, evening):
    """As pipx leaves it, a link to a script. It is serving an evening's matches."""
    script, link = pi.root / "home/script", pi.root / "home/sobremesa"
    program = RUNS_THIS_CHECKOUT.replace("VERSION", "1").replace("FAULT", "")
    script.write_text(f"#!{sys.executable}\n{program}\nsys.exit(main())")
    script.chmod(0o755)
    link.symlink_to(script)
    shutil.copytree(evening.data, pi.data)
    assert sobremesa("setup", "--yes", *pi.flags, program=link).status == 0
    return link


def version_of(command):
    return subprocess.check_output([command, "--version"], text=True).split()[-1]


def test_it_switches_once_the_new_one_has_been_tried(pi, sobremesa, command, tmp_path):
    matches = sobremesa("matches").out
    said = sobremesa("upgrade", wheel(tmp_path, "2"), program=command)
    assert (said.status, said.err, said.link) == (0, "", "This is now sobremesa 2.")
    assert psutil.Process(pi.state["pid"]).cmdline()[0] == str(command.resolve().parent / "python")
    assert (urlopen(pi.url).status, sobremesa("matches").out) == (200, matches)


@pytest.mark.parametrize("why", ["pip install", *FAULTS])
def test_if_anything_fails_the_old_one_still_runs(pi, sobremesa, command, tmp_path, why):
    matches, new = sobremesa("matches").out, wheel(tmp_path, "2", FAULTS.get(why, ""))
    if why not in FAULTS:
        new.write_bytes(new.read_bytes()[:200])
    assert why in sobremesa("upgrade", new, program=command).complaint
    assert (version_of(command), sobremesa("matches").out) == ("1", matches)
    assert comes_up(pi.url, lambda: True)
    assert pi.state["starts"] == (3 if why == "The server did not start" else 1)
    assert list(pi.root.glob("home/.local/lib/sobremesa/version-*")) == []


def test_a_bare_name_is_never_fetched_and_a_clone_is_left_to_git(pi, sobremesa):
    pi.file.touch()
    (link := pi.root / "sobremesa").symlink_to(sys.executable)
    assert "neither a wheel" in sobremesa("upgrade", "sobremesa", program=link).complaint
    assert "git pull" in sobremesa("upgrade").complaint


@pytest.mark.parametrize(
    ("noted", "source"),
    [
        (
            '{"url": "https://a.example/s", "vcs_info": {"commit_id": "1"}}',
            "git+https://a.example/s",
        ),
        ('{"url": "file:///s", "vcs_info": {"requested_revision": "main"}}', "git+file:///s@main"),
        ('{"url": "file:///s.whl", "archive_info": {}}', "file:///s.whl"),
    ],
)
def test_by_default_it_comes_from_where_it_came(monkeypatch, tmp_path, noted, source):
    (tmp_path / "sobremesa-1.dist-info").mkdir()
    (tmp_path / "sobremesa-1.dist-info/direct_url.json").write_text(noted)
    monkeypatch.syspath_prepend(tmp_path)
    assert upgrade._origin() == source
