import pytest

from core.basics.subscriber import PushKey, Subscriber, Subscription
from storage.push import PushFiles

pytestmark = pytest.mark.anyio

KEY = PushKey("private", "public", "for browsers")
ANA = Subscriber("ana", "ca", Subscription("url", "point", "secret"), False, ("a",), {"b": 3})


async def test_what_was_saved_is_there_at_the_next_start(tmp_path):
    await PushFiles(tmp_path).save_key(KEY)
    for subscriber in (ANA, Subscriber("biel", "es")):
        await PushFiles(tmp_path).save(subscriber)
    await PushFiles(tmp_path).delete("biel")
    assert (PushFiles(tmp_path).key(), list(PushFiles(tmp_path).subscribers())) == (KEY, [ANA])


async def test_a_damaged_file_is_kept_aside_and_not_quoted(tmp_path, caplog):
    files = PushFiles(tmp_path)
    await files.save(ANA)
    (tmp_path / "push-key.json").write_text('{"private_pem": "a secret"}')
    (tmp_path / "subscribers/biel.json").write_text("{")
    assert (files.key(), list(files.subscribers())) == (None, [ANA])
    kept = {path.name for path in (tmp_path / "damaged").iterdir()}
    assert kept == {"push-key.json", "biel.json"}
    assert "a secret" not in caplog.text
