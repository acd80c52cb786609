import pytest

from core.basics.subscriber import PushKey, Subscriber, Subscription
from storage.push import PushFile

pytestmark = pytest.mark.anyio

KEY = PushKey("private", "public", "for browsers")
ANA = Subscriber("ana", "ca", Subscription("url", "point", "secret"), False, ("a",), {"b": 3})


async def test_what_was_saved_is_there_at_the_next_start(tmp_path):
    await PushFile(tmp_path).save_key(KEY)
    for subscriber in (ANA, Subscriber("biel", "es")):
        await PushFile(tmp_path).save(subscriber)
    await PushFile(tmp_path).delete("biel")
    assert (PushFile(tmp_path).key(), list(PushFile(tmp_path).subscribers())) == (KEY, [ANA])


async def test_with_both_files_damaged_it_starts_afresh_and_quotes_neither(tmp_path, caplog):
    await PushFile(tmp_path).save_key(KEY)
    for file in tmp_path.glob("push*.json"):
        file.write_text('{"private_pem": "a secret"}')
    await (push := PushFile(tmp_path)).save(ANA)
    assert (push.key(), PushFile(tmp_path).subscribers()) == (None, [ANA])
    assert len(list((tmp_path / "damaged").iterdir())) == 2
    assert "a secret" not in caplog.text
