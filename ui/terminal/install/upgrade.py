"""`sobremesa upgrade`. The command is a link, and moving that link is the whole switch."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from argparse import Namespace
from functools import partial
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from ui.site.address import local_url
from ui.terminal import probes
from ui.terminal.arguments import flags_among
from ui.terminal.install import service, system
from ui.terminal.install.system import SERVICE, Step, run, systemctl
from ui.terminal.screen import Mistake
from ui.terminal.settings import with_defaults

_FORMAT = "format.json"


def upgrade(options: Namespace) -> None:
    link = Path(service.program()[0])
    if len(service.program()) > 1 or not link.is_symlink():
        raise Mistake(
            "Only an installation by pipx or uv can upgrade itself. In a clone, git pull."
        )
    system.refuse_sudo()
    source = _for_pip(options.source) if options.source else _origin()
    unit = system.text_of(system.unit_file())
    settings = with_defaults(
        options.saved | options.given | flags_among(service.arguments_in(unit))
    )
    versions = Path.home() / ".local/lib/sobremesa"
    versions.mkdir(mode=0o700, parents=True, exist_ok=True)
    new = _Version(Path(tempfile.mkdtemp(prefix="version-", dir=versions)), link, settings)
    steps = [
        Step(f"Install {source} beside this version", partial(new.install, source), new.remove)
    ]
    if new.has_data:
        steps.append(Step(f"Back up to {new.backup}", new.back_up))
    steps.append(Step("Try it on a copy of the data", partial(new.try_out, options.settings)))
    switch = Step("Switch to it", new.switch, new.switch_back)
    if is_serving := system.unit_is("active"):
        stop, start = (partial(systemctl, verb, SERVICE) for verb in ("stop", "start"))
        steps += [
            Step("Stop the server", stop, start),
            Step("Back up the last moves too", new.back_up, new.restore_if_converted),
            switch,
            Step("Start the server", partial(system.restart, settings.host, settings.port), stop),
        ]
    else:
        steps.append(switch)
    system.take(steps)
    new.remove_all_but_the_last()
    print(f"This is now {run(link, '--version').strip()}.")
    if not is_serving:
        print("A server that is running keeps the old version until you restart it.")


class _Version:
    def __init__(self, folder: Path, link: Path, settings: Namespace) -> None:
        self._folder, self._link, self._settings = folder, link, settings
        self._old, self._new = link.readlink(), folder / "bin/sobremesa"
        self._marker = settings.data / _FORMAT
        self._format = system.text_of(self._marker)
        self.has_data = self._marker.exists()
        self.backup = folder.parent / "before-upgrade.tar.gz"

    def install(self, source: str) -> None:
        run(sys.executable, "-m", "venv", self._folder)
        run(
            self._folder / "bin/python",
            "-m",
            "pip",
            "install",
            "--disable-pip-version-check",
            source,
        )

    def remove(self) -> None:
        if self._link.readlink() != self._new:
            shutil.rmtree(self._folder)

    def back_up(self) -> None:
        self._on_the_data("backup", "--overwrite", self.backup)

    def try_out(self, settings_file: Path) -> None:
        """With none of the settings, so that it sends no notice and leaves the stick alone."""
        if settings_file.is_file():
            run(self._new, "service", "--settings", settings_file)
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:  # a Pi's /tmp is small
            on_the_copy = "--data", f"{scratch}/data", "--settings", os.devnull
            if self.has_data:
                run(self._new, "restore", self.backup, *on_the_copy)
            self._serve_a_page(on_the_copy, Path(scratch, "log"))
            if self.has_data and _codes(
                run(self._new, "matches", *on_the_copy)
            ) != self._codes_saved(scratch):
                raise Mistake("The new version does not find the same matches.")

    def switch(self) -> None:
        os.sync()  # or a power cut could leave the link pointing at half an installation
        self._point_at(self._new)

    def switch_back(self) -> None:
        self._point_at(self._old)

    def restore_if_converted(self) -> None:
        if system.text_of(self._marker) != self._format:
            self._on_the_data("restore", "--overwrite", self.backup)

    def remove_all_but_the_last(self) -> None:
        """This process runs from the last one."""
        for folder in self._folder.parent.glob("version-*"):
            if folder != self._folder and not self._old.is_relative_to(folder):
                shutil.rmtree(folder, ignore_errors=True)

    def _on_the_data(self, *command: str | Path) -> None:
        run(self._link, *command, "--data", self._settings.data)

    def _codes_saved(self, scratch: str) -> set[str]:
        """As this version reads the same backup."""
        on_a_copy = "--data", f"{scratch}/before", "--settings", os.devnull
        run(self._link, "restore", self.backup, *on_a_copy)
        return _codes(run(self._link, "matches", *on_a_copy))

    def _serve_a_page(self, on_the_copy: tuple[str, ...], log: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            host, port = probe.getsockname()
        command = [str(self._new), "serve", "--no-push", "--host", host, "--port", str(port)]
        variables = {k: v for k, v in os.environ.items() if not k.startswith("SOBREMESA_")}
        with (
            log.open("w") as output,
            subprocess.Popen(
                [*command, *on_the_copy], stdout=output, stderr=output, env=variables
            ) as server,
        ):
            try:
                url = local_url(host, port)
                if (
                    system.comes_up(url, lambda: server.poll() is None)
                    and probes.get(url).status == 200
                ):
                    return
            except probes.NoAnswer:
                pass
            finally:
                server.terminate()
        last = (log.read_text().strip().splitlines() or ["it says nothing"])[-1]
        raise Mistake(f"The new version does not serve the lobby: {last.rstrip('.')}.")

    def _point_at(self, target: Path) -> None:
        moved = self._link.with_name(f".{self._link.name}.new")
        moved.unlink(missing_ok=True)
        moved.symlink_to(target)
        moved.replace(self._link)
        os.sync()


def _codes(listing: str) -> set[str]:
    return {line.split()[0] for line in listing.splitlines()}


def _for_pip(source: str) -> str:
    """Never a bare name, which would fetch a stranger's package."""
    if Path(source).exists():
        return str(Path(source).absolute())
    if "://" not in source:
        raise Mistake(f"{source} is neither a wheel on this computer nor a URL.")
    return source if source.startswith("git+") or source.endswith(".whl") else f"git+{source}"


def _origin() -> str:
    try:
        noted = json.loads(distribution("sobremesa").read_text("direct_url.json") or "")
    except (PackageNotFoundError, ValueError) as error:
        raise Mistake("Name the wheel or the git URL to upgrade from.") from error
    if "vcs_info" not in noted:
        return str(noted["url"])
    revision = noted["vcs_info"].get("requested_revision")
    return f"git+{noted['url']}" + (f"@{revision}" if revision else "")
