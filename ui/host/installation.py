"""What is installed and how it is set, with its faults and what `sobremesa check` says.

The findings and the faults are in English, as they are in the terminal and the log.
"""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from core.store import Fault
from ui.kit.controls import Sheet, button, card, fold, terms_list
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.time_ago import ago
from ui.kit.verbatim import Verbatim
from ui.site.site import Site


def installation_card(site: Site, faults: Sequence[Fault]) -> Markup:
    address, installation = site.address, site.installation
    urls = dict.fromkeys([address.lasting_url, replace(address, public_url=None).url])
    rows: dict[str, Child] = {
        _("Version"): installation.version,
        _("Addresses"): [tag("div", Verbatim(url)) for url in urls if url],
    }
    settings = terms_list({name: Verbatim(text) for name, text in installation.settings.items()})
    told = [tag("p.logged", ago(at), " · ", tag("span", text, lang="en")) for at, text in faults]
    return card(
        _("The installation"),
        terms_list(rows),
        tag("div", fold(_("Settings in force"), settings), id="settings"),
        bool(told) and tag("div", fold(_("Latest faults"), told), id="faults"),
        tag("div.menu", button(_("Check everything"), "check")),
    )


def findings_sheet(findings: Sequence[tuple[str, str, str]]) -> Sheet:
    lines = [
        tag(
            "p.logged.warning" if verdict == "FAULT" else "p.logged",
            tag("b", f"{topic}: {verdict}."),
            f" {text}",
        )
        for verdict, topic, text in findings
    ]
    return Sheet(_("Check everything"), tag("div", lines, lang="en"))
