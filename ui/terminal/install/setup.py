"""`sobremesa setup`: it shows its plan, carries it out, and checks the result."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from core.store import Admin, Inspector
from ui.site.address import Address
from ui.terminal import banner
from ui.terminal.check import check
from ui.terminal.install import system
from ui.terminal.install.plan import Plan
from ui.terminal.screen import Mistake, confirm
from ui.terminal.settings import with_defaults

Folder = Callable[[Path], tuple[Admin, Inspector]]


def set_up(options: Namespace, folder_at: Folder) -> int:
    """Returns the exit status."""
    system.refuse_sudo()
    plan = Plan(options)
    steps = plan.removal() if options.undo else plan.installation()
    if listed := [f"  - {step.says}" for step in steps if step.says]:
        print("This will:", *listed, sep="\n")
    else:
        print("There is nothing to change.")
    if options.dry_run:
        return 0
    if listed and not (options.yes or confirm("Go ahead?", default=True)):
        raise Mistake("Nothing was changed.")
    system.take(steps)
    settings = with_defaults(plan.wanted)
    if options.undo or not plan.at_boot:
        print(f"The data is in {settings.data}. To play, run: sobremesa")
        return 0
    admin, inspector = folder_at(settings.data)
    status = check(inspector)
    address = Address(settings.host, settings.port, settings.public_url, settings.home_name)
    print("", *banner.where_to_go(address), sep="\n")
    print(*banner.for_the_host(address, admin.first_host_link()), *plan.advice, sep="\n")
    return status
