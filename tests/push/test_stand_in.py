"""The stand-in is checked against the RFCs' own examples, so that it can check the sender."""

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric import ec

from tests.push.stand_in import P256, decode, decrypt, token_is_valid

# RFC 8291, section 5
BODY = decode(
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
    "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPT"
    "pK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
)
RECEIVER = int.from_bytes(decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
AUTH = decode("BTBZMqHH6r4Tts7J_aSIgg")

# RFC 8292, section 2.4
TOKEN = (
    "eyJ0eXAiOiJKV1QiLCJhbGciOiJFUzI1NiJ9.eyJhdWQiOiJodHRwczovL3"
    "B1c2guZXhhbXBsZS5uZXQiLCJleHAiOjE0NTM1MjM3NjgsInN1YiI6Im1ha"
    "Wx0bzpwdXNoQGV4YW1wbGUuY29tIn0.i3CYb7t4xfxCDquptFOepC9GAu_H"
    "LGkMlMuCGSK2rpiUfnK9ojFwDXb1JrErtmysazNjjvW2L9OkSSHzvoD1oA"
)
KEY = "BA1Hxzyi1RUM1b5wjxsn7nGxAszw2u61m164i3MrAIxHF6YK5h4SDYic-dRuU_RCPCfA5aq9ojSwk5Y2EmClBPs"
EXPIRY = 1453523768


def test_it_decrypts_the_example_and_only_with_its_secret():
    receiver = ec.derive_private_key(RECEIVER, P256)
    assert decrypt(BODY, receiver, AUTH) == b"When I grow up, I want to be a watermelon"
    with pytest.raises(InvalidTag):
        decrypt(BODY, receiver, bytes(16))


def test_it_takes_the_example_token_and_no_spoilt_one():
    def takes(token=TOKEN, key=KEY, viewers="https://push.example.net", now=EXPIRY - 60):
        return token_is_valid(f"vapid t={token}, k={KEY}", key, viewers, now)

    assert takes()
    assert not takes(token=TOKEN.replace("i3CY", "i3CZ"))
    assert not takes(key="another")
    assert not takes(viewers="https://push.example.org")
    assert not takes(now=EXPIRY + 1)
    assert not takes(now=EXPIRY - 25 * 3600)
