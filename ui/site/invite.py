"""Ways to pass a link on: copy it, share it, or show it as a QR code."""

from functools import lru_cache

import segno
from markupsafe import Markup

from ui.kit.controls import buttons, field, hint, local_button
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.site.address import Reach, reach
from ui.site.visit import Visit


def hand_over(link: str, message: str = "") -> Markup:
    """With a message it may go to the share sheet. A private link has none."""
    copy = local_button(
        _("Copy the link"), "copy", main=True, data_text=link, data_done=_("Copied")
    )
    share = message and local_button(_("Share"), "share", data_text=f"{message} {link}")
    return join(
        tag("input.link", value=link, readonly=True, aria_label=_("Link")),
        buttons(copy, share),
        _warning(link),
    )


def code_field(label: str) -> Markup:
    return field(
        label,
        "letters",
        autocomplete="off",
        autocapitalize="characters",
        spellcheck="false",
        placeholder="····",
    )


def typed_address(visit: Visit) -> str:
    return visit.site.address.for_any_device(visit.url("/")).partition("://")[2].rstrip("/")


def ways_to_join(visit: Visit, link: str, code: str) -> Markup:
    """By camera, or by typing."""
    where = tag("b", typed_address(visit), translate="no")
    letters = tag("p.code", code, translate="no", data_code=code)
    return tag(
        "div.ways-in",
        qr_code(visit, link),
        tag("div", hint(_("Scan it, or type this code at")), where, letters),
    )


def qr_code(visit: Visit, link: str) -> Markup:
    svg = _qr_svg(visit.site.address.for_any_device(link))
    return tag("div.qr", svg, role="img", aria_label=_("The link as a QR code"))


@lru_cache(32)
def _qr_svg(link: str) -> Markup:
    # With a fixed mask: trying all eight takes ten times as long, and any of them scans.
    code = segno.make_qr(link, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3))


def _warning(link: str) -> Child:
    match reach(link):
        case Reach.THIS_COMPUTER:
            return hint(_("This link works only on this computer."))
        case Reach.THIS_NETWORK:
            return hint(_("This link works only on this Wi-Fi."))
    return None
