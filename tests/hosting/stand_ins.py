"""sudo, systemctl, lsblk and tailscale for a scratch root. Each is this file under its own name.

`systemctl start` really runs the unit's command. Nothing outside the scratch root is touched.
"""

import fcntl
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(os.environ.get("SCRATCH_ROOT", ""))
STATE, UNIT = ROOT / "state.json", ROOT / "etc/systemd/system/sobremesa.service"
NAME = "raspberrypi.tail1234.ts.net"


def sudo(state, *command):
    assert all(Path(word).is_relative_to(ROOT) for word in command if word.startswith("/"))
    os.execvpe(command[0], command, {**os.environ, "AS_ROOT": "1"})


def systemctl(state, verb, *words):
    unit = words[-1] if words else ""
    if verb == "is-active":
        return 0 if (_is_up() if unit == "sobremesa" else unit in state["active"]) else 3
    if verb == "is-enabled":
        return 0 if state["enabled"] and UNIT.exists() else 1
    if not os.environ.get("AS_ROOT"):
        return "Interactive authentication required."
    if verb == "daemon-reload":
        state["loaded"] = UNIT.read_text() if UNIT.exists() else ""
    elif unit.endswith(".automount"):
        if verb != "stop" and "x-systemd.automount" not in (ROOT / "etc/fstab").read_text():
            return f"Failed to {verb} {unit}: Unit {unit} not found."
        state["active"] = [u for u in state["active"] if u != unit] + [unit] * (verb != "stop")
    else:
        return _service(state, verb, is_now="--now" in words)
    return 0


def _service(state, verb, is_now):
    if not state["loaded"]:
        return f"Failed to {verb} unit: Unit file sobremesa.service does not exist."
    if verb in ("enable", "disable"):
        state["enabled"] = verb == "enable"
    if verb in ("stop", "restart") or (verb, is_now) == ("disable", True):
        stop(state)
    if (verb in ("start", "restart") or (verb, is_now) == ("enable", True)) and not _is_up():
        command = shlex.split(re.search("^ExecStart=(.*)", state["loaded"], re.M)[1])
        with (ROOT / "journal").open("a") as journal:
            fcntl.flock(journal, fcntl.LOCK_EX)  # which the server then holds until it ends
            started = subprocess.Popen(command, stdout=journal, stderr=journal, env={}, cwd=ROOT)
        state["pid"], state["starts"] = started.pid, state["starts"] + 1
    return 0


def stop(state, root=ROOT):
    if _is_up(root):
        os.kill(state["pid"], signal.SIGTERM)
        with (root / "journal").open("a") as journal:
            fcntl.flock(journal, fcntl.LOCK_EX)


def _is_up(root=ROOT):
    with (root / "journal").open("a") as journal:
        try:
            fcntl.flock(journal, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def lsblk(state, *_):
    print(json.dumps({"blockdevices": state["disks"]}))


def tailscale(state, *words):
    match words:
        case ["status", "--json"]:
            backend, name = ("Running", f"{NAME}.") if state["signed_in"] else ("NeedsLogin", "")
            print(json.dumps({"BackendState": backend, "Self": {"DNSName": name}}))
        case ["funnel", "status", "--json"]:
            web = {f"{NAME}:443": {"Handlers": {"/": {"Proxy": state["funnel"]}}}}
            print(
                json.dumps({"TCP": {"443": {"HTTPS": True}}, "Web": web} if state["funnel"] else {})
            )
        case _ if not os.environ.get("AS_ROOT"):
            return "Access denied: serve config denied"
        case ["up"]:
            state["signed_in"] = True
        case ["funnel", "--bg", port]:
            state["funnel"] = f"http://127.0.0.1:{port}"
        case ["funnel", "--https=443", "off"]:
            state["funnel"] = None
        case _:
            return "unknown command"
    return 0


if __name__ == "__main__":
    name, words, state = Path(sys.argv[0]).name, sys.argv[1:], json.loads(STATE.read_text())
    with (ROOT / "calls").open("a") as calls:
        print(name, *words, file=calls)
    if state["fails"] and " ".join([name, *words]).startswith(state["fails"]):
        sys.exit("It broke")
    status = globals()[name](state, *words)
    STATE.write_text(json.dumps(state))
    sys.exit(status)
