import platform
import subprocess
import sys

import pytest

from tests.server import ROOT

# A key's block is freed, and then 6 MB of small ones. It prints what is still resident of those.
PROGRAM = """
import psutil
from ui.web.heap import keep_little_spare
{setting}
bytearray(7 << 20)
before = psutil.Process().memory_info().rss
blocks = [bytearray(60_000) for _ in range(100)]
del blocks
print(psutil.Process().memory_info().rss - before)
"""


def kept(setting):
    program = PROGRAM.format(setting=setting)
    return int(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc has this setting.")
def test_freed_memory_goes_back_to_the_system_even_after_a_key_is_hashed():
    assert kept("keep_little_spare()") < 1e6 < 4e6 < kept("")
