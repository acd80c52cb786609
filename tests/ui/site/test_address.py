import pytest

from ui.site import address
from ui.site.address import Address, Reach, reach


@pytest.fixture(autouse=True)
def home_network(monkeypatch):
    monkeypatch.setattr(address, "home_network_ip", lambda: "192.168.1.20")


def test_an_invitation_never_says_localhost_when_the_network_can_reach_the_server():
    everywhere = Address("0.0.0.0", 8080)
    assert everywhere.for_friends("http://localhost:8080") == "http://192.168.1.20:8080"
    assert everywhere.for_friends("http://pi.local:8080") == "http://pi.local:8080"


def test_a_server_on_loopback_does_not_pretend_to_be_on_the_network():
    assert Address("127.0.0.1", 80).for_friends("http://localhost") == "http://localhost"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://localhost:8080/t/x", Reach.THIS_COMPUTER),
        ("http://[::1]/", Reach.THIS_COMPUTER),
        ("http://192.168.1.20:8080", Reach.THIS_NETWORK),
        ("http://raspberrypi.local", Reach.THIS_NETWORK),
        ("https://games.example.org", Reach.ANYWHERE),
    ],
)
def test_a_link_knows_how_far_it_reaches(url, expected):
    assert reach(url) is expected


def test_a_link_by_a_name_at_home_is_scanned_by_its_address():
    address = Address("192.168.1.20", 8080, home_name="pi.local")
    assert address.for_friends("http://pi.local:8080") == "http://pi.local:8080"
    assert address.for_any_device("http://pi.local:8080/t/1") == "http://192.168.1.20:8080/t/1"
