"""Web Push from end to end: real Firefox, with the stand-in as its push service."""

from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.engines import drivers
from tests.engines.player import PATIENCE, Player
from tests.push.stand_in import StandIn
from tests.server import Server

SHOWN = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
  .then((all) => all.map(({ body, data }) => [body, data]))"""


def test_firefox_subscribes_and_is_called_with_the_page_closed(tmp_path):
    with StandIn() as service, Server(tmp_path, prelude=service.prelude) as server:
        preferences = {
            "dom.push.serverURL": service.url.replace("http", "ws"),
            "dom.push.testing.allowInsecureServerURL": True,
            "dom.push.connection.enabled": True,
            "permissions.default.desktop-notification": 1,
            "alerts.useSystemBackend": False,
        }
        with drivers.firefox(preferences) as first, drivers.firefox() as second:
            ana, biel = Player(first, "Ana", "touch"), Player(second, "Biel", "touch")
            link = ana.open_table(server.url, "apalabrados")
            ana.tap("#notices-offer")
            ana.sees("[data-subscribed]")
            [channel] = service.channels.values()
            ana.press("menu")
            ana.press("show_notices")
            ana.press("test_notice")
            ana.until("document.body.innerText.includes('The test has arrived')")
            channel.next()

            first.get(f"{server.url}/healthz")  # no page of the game, and no script
            biel.sit(link)
            channel.next()
            shows(ana, link, "Your match with Biel has begun.")
            biel.press("chat")
            second.find_element(By.CSS_SELECTOR, "dialog .say input").send_keys("¡Hola!")
            biel.press("say")
            shows(ana, link, "Biel: ¡Hola!")

            ana.visit(link)
            ana.press("menu")
            ana.press("show_notices")
            assert list(service.channels.values()) == [channel]
        assert "Traceback" not in server.output


def shows(player, link, body):
    def shown():
        return [text for text, url in player.evaluate(SHOWN) if url == link]

    WebDriverWait(player.driver, PATIENCE, 0.05).until(lambda _: shown() == [body])
