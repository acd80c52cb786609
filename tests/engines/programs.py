"""Finding WebKit, Firefox and their drivers. Run as a program, it installs what is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_GECKODRIVER = Path(sys.prefix) / "geckodriver"
_DEBIAN = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "firefox": "firefox-esr"}
_HOW = {name: f"install Debian's {package}, or the like" for name, package in _DEBIAN.items()}
_HOW["geckodriver"] = "put Mozilla's release on PATH, or install micromamba and try again"


def find(name):
    path = os.pathsep.join([os.environ["PATH"], str(_GECKODRIVER / "bin")])
    return shutil.which(f"{name}-esr", path=path) or shutil.which(name, path=path)


def install():
    packages = [package for name, package in _DEBIAN.items() if not find(name)]
    if packages and shutil.which("apt-get"):
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        subprocess.run([*as_root, "apt-get", "update", "-q"], check=False)
        apt = ["apt-get", "install", "-qy", "--no-install-recommends", *packages]
        subprocess.run([*as_root, *apt], check=False)
    if not find("geckodriver") and shutil.which("micromamba"):  # Debian has none
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", _GECKODRIVER]
        subprocess.run([*create, "--channel", "conda-forge", "geckodriver"], check=False)


if __name__ == "__main__":
    install()
    missing = [f"{name} is missing: {how}." for name, how in _HOW.items() if not find(name)]
    sys.exit("\n".join(missing) or None)
