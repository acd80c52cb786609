"""Finding a Chromium for the browser tests. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The same engine without the browser's own windows, in which the tests take a third less time.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# With a new frame for each document, Chromium forgets a close that meets a navigation, and
# Playwright waits for that close for ever.
ONE_FRAME = "--enable-features=RenderDocument:level/crashed-frame"
MISSING = "The browser tests need Chromium or Chrome. Put one on PATH and run `make test` again."


def find(playwright):
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), own if Path(own).exists() else None)


def launch(playwright):
    path = find(playwright)
    if path is None:
        raise RuntimeError(MISSING)
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, ONE_FRAME])


def installers():
    """Debian's package first where that needs no password: it brings its own libraries."""
    either = f"apt-get install -qy {SHELL} || apt-get install -qy chromium"
    apt = f"apt-get update -q && ({either})" if shutil.which("apt-get") else None
    if apt and os.geteuid() == 0:
        yield ["sh", "-c", apt]
    yield [sys.executable, "-m", "playwright", "install", "chromium"]
    if apt and shutil.which("sudo"):
        yield ["sudo", "sh", "-c", apt]


if __name__ == "__main__":
    with sync_playwright() as playwright:
        for command in installers():
            if not find(playwright):
                subprocess.run(command, check=False)
        sys.exit(None if find(playwright) else MISSING)
