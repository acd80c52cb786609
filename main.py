"""The command line. It is the one place that joins ui, core and storage."""

import argparse
import logging
import sys
import threading
from pathlib import Path

import platformdirs


def main() -> int:
    parser = argparse.ArgumentParser(prog="sobremesa")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve")
    serving.add_argument("--host", default="0.0.0.0")
    serving.add_argument("--port", type=int, default=8080)
    serving.add_argument("--data", type=Path, default=platformdirs.user_data_path("sobremesa"))
    serving.add_argument("--pace", type=float, default=1.0)
    replaying = commands.add_parser("replay")
    replaying.add_argument("--json", action="store_true")
    replaying.add_argument("files", nargs="+", type=Path)
    options = parser.parse_args(sys.argv[1:] or ["serve"])
    if options.command == "replay":
        from ui.terminal.replay import replay

        return replay(options.files, as_json=options.json)
    return serve(options)


def serve(options: argparse.Namespace) -> int:
    from core.house import House
    from core.lobby import Lobby
    from core.players import Players
    from storage.folder import DataFolder
    from ui.web import server
    from ui.web.address import Address
    from ui.web.site import Site

    logging.basicConfig(level=logging.INFO, format="%(message)s")
    data = DataFolder(options.data)
    house = House(data.logs, data.register, data.tickets, data.word_lists, options.pace)
    address = Address(options.host, options.port)
    site = Site(Lobby(house), Players(data.roster, data.tickets), address, "es")
    threading.Thread(target=data.word_lists.prepare, daemon=True).start()
    print(f"Sobremesa is at {address.url}", flush=True)
    server.serve(site, [data.register.keep_saved], data.close)
    return 0


if __name__ == "__main__":
    sys.exit(main())
