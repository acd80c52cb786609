"""Real WebKit and real Firefox, each the size of a phone and kept off the network."""

import contextlib
import os
import subprocess

from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.engines.programs import find

WIDTH, HEIGHT = 390, 760

# Without this the toolbar keeps the window 447 px wide.
_NARROW = "* { min-width: 0; padding: 0; margin: 0; }"
_FIREFOX = {
    "dom.w3c_touch_events.enabled": 1,
    "ui.primaryPointerCapabilities": 1,  # coarse, with no hover
    "ui.allPointerCapabilities": 1,
    "intl.accept_languages": "en",
    "network.dns.disabled": True,
    "dom.push.connection.enabled": False,
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
}

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


@contextlib.contextmanager
def virtual_display():
    command = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


def webkit(folder, display):
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(_NARROW)
    own = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"], str(folder))
    own |= {"DISPLAY": display, "GDK_BACKEND": "x11", "LC_ALL": "C.UTF-8"}
    service = WebKitService(find("WebKitWebDriver"), env=os.environ | own)
    driver = webdriver.WebKitGTK(WebKitOptions(), service)
    driver.set_window_size(WIDTH, HEIGHT)
    return driver


def firefox(preferences=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox")
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in (_FIREFOX | (preferences or {})).items():
        options.set_preference(name, value)
    driver = webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))
    viewport = {"width": WIDTH, "height": HEIGHT}
    driver.browsing_context.set_viewport(driver.current_window_handle, viewport)
    return driver
