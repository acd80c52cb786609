"""The command line. It is the one place that joins ui, core and storage.

Each command imports what it needs, so that --help and replay never wait for the web server.
"""

import logging
import os
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from functools import partial

from ui.terminal import screen
from ui.terminal.arguments import installed_version, parse
from ui.terminal.environment import ignore_other_programs_variables
from ui.terminal.settings import BadSetting, in_force


def main() -> int:
    screen.tolerate_any_text()
    try:
        return run(parse(sys.argv[1:]))
    except (BrokenPipeError, KeyboardInterrupt):
        screen.discard_output()
        return 1


def run(options: Namespace) -> int:
    if options.command == "replay":
        from ui.terminal.replay import replay

        return replay(options.files, as_json=options.json)

    if options.command == "check":
        from storage.check import FolderInspector
        from ui.terminal.check import check

        return check(FolderInspector(options.data))

    from storage.files import FolderError

    try:
        if options.command == "setup":
            return set_up(options)
        commands = {"serve": serve, "service": service, "upgrade": upgrade}
        commands.get(options.command, look_after)(options)
    except (screen.Mistake, BadSetting, FolderError) as error:
        return screen.complain(str(error))
    except BrokenPipeError:
        raise
    except OSError as error:
        return screen.complain(f"Cannot use {error.filename or options.data}: {error.strerror}.")
    return 0


def serve(options: Namespace) -> None:
    ignore_other_programs_variables()

    from core.host.access import HostAccess
    from core.host.alerts import Alerts
    from core.live.lobby import Lobby
    from core.notices.notices import Notices
    from core.notices.subscribers import Subscribers
    from core.people.keys import Keys
    from core.people.requests import Requests
    from core.store import HOST_LINK
    from storage.backup.daily import DailyBackups
    from storage.check import FolderInspector, kept_aside
    from storage.faults import FaultLog
    from storage.folder import DataFolder
    from storage.host import HostFiles
    from storage.lock import is_running
    from storage.notes import leave_notes, note_address, take_notes
    from storage.owner import refuse_sudo
    from ui.site.address import Address
    from ui.site.site import Installation, Site
    from ui.terminal.banner import announce
    from ui.terminal.check import findings
    from ui.terminal.port import check_port

    screen.exit_at_once_on_signals()
    screen.start_logging()
    os.umask(0o077)
    refuse_sudo(options.data)
    if not is_running(options.data):  # if it is, opening the folder says so
        check_port(options.host, options.port)
    faults, mended_before = FaultLog(options.data), kept_aside(options.data)
    logging.getLogger().addHandler(faults)
    data = DataFolder(options.data)
    faults.keep_while(data.is_held)
    earlier = note_address(options.data, options.host, options.port, options.public_url)

    # Last, since a mistake should be told without this wait.
    from ui.push.sender import WebPushSender
    from ui.web import server

    notes = take_notes(options.data)
    services = data.services(pace=options.pace, notes=notes)
    lobby = Lobby(services, options.password)
    keys = Keys(services.people, data.links)
    requests = Requests(keys)
    address = Address(
        options.host,
        options.port,
        options.public_url,
        options.home_name,
        options.trusted_proxy,
        earlier,
    )
    notices = None
    if not options.no_push:
        notices = Notices(lobby, data.push, WebPushSender(data.push, options.public_url))
    threading.Thread(target=data.word_lists.prepare, daemon=True).start()

    backups = DailyBackups(options.data, options.backup_to)
    host_files = HostFiles(data, backups, faults)
    subscribers = notices.subscribers if notices else Subscribers(data.push)
    host_access = HostAccess(lobby, host_files, subscribers, requests)

    alerts = Alerts(host_access, notices, mended_before)
    installation = Installation(
        installed_version(), in_force(options), partial(findings, FolderInspector(options.data))
    )

    def greet() -> None:
        secret = None
        if sys.stdout.isatty() and not host_access.browsers():  # a log is no place for it
            with suppress(OSError):
                secret = data.links.write(HOST_LINK)
        announce(address, options.data, secret, has_a_copy=bool(options.backup_to))

    def stop() -> None:
        faults.save()
        leave_notes(options.data, notes)
        data.close()

    server.serve(
        Site(
            lobby=lobby,
            keys=keys,
            requests=requests,
            address=address,
            language=options.language,
            host_access=host_access,
            notices=notices,
            installation=installation,
        ),
        chores=[
            data.index.keep_saved,
            partial(backups.keep_making, data.read_through, alerts.look),
        ],
        on_ready=greet,
        on_stop=stop,
        folder_id=data.id,
    )


def service(options: Namespace) -> None:
    from storage.owner import user_for
    from ui.terminal.install.service import print_unit

    print_unit(options, user_for(options.data))


def set_up(options: Namespace) -> int:
    from storage.admin import FolderAdmin
    from storage.check import FolderInspector
    from ui.terminal.install import setup

    return setup.set_up(options, lambda data: (FolderAdmin(data), FolderInspector(data)))


def upgrade(options: Namespace) -> None:
    from ui.terminal.install import upgrade

    upgrade.upgrade(options)


def look_after(options: Namespace) -> None:
    from storage.admin import FolderAdmin
    from ui.terminal.commands import COMMANDS

    COMMANDS[options.command](FolderAdmin(options.data), options)


if __name__ == "__main__":
    sys.exit(main())
