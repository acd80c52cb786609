"""Telling a folder on a USB stick from the empty one that the card has in its place."""

import re
from pathlib import Path

FSTAB = Path("/etc/fstab")
_FOR_DISKS = ("/mnt", "/media", "/run/media", "/Volumes")


def mount_of(folder: Path) -> Path:
    folder = folder.resolve()
    return next(path for path in (folder, *folder.parents) if path.is_mount())


def is_unmounted(folder: Path, mount_before: str = "") -> bool:
    """Whether it lies where a disk belongs, or has been, and that disk is not there."""
    folder, mount = folder.resolve(), mount_of(folder)
    places = filter(None, (*_FOR_DISKS, *_in_fstab(), mount_before))
    return any(folder.is_relative_to(place) and not mount.is_relative_to(place) for place in places)


def _in_fstab() -> list[str]:
    try:
        points = re.findall(
            r"^[ \t]*[^#\s]\S*[ \t]+(/\S*)", FSTAB.read_text(errors="replace"), re.M
        )
    except OSError:
        return []
    return [point.replace(r"\040", " ") for point in points]
