"""Every limit, each well above real use. docs/hosts/safety.md explains them."""

from typing import NamedTuple


class Rate(NamedTuple):
    """So many at once, and then one more every so many seconds."""

    burst: int
    every: float


# What a player types
NAME_LENGTH = 24
KEY_LENGTH = range(4, 129)
CHAT_LENGTH = 300
LEDGER_CENTS = range(1, 1_000_000)

# A match and its evening
CHAT_MESSAGES = 2_000
MATCH_EVENTS = 20_000
LOG_LINES = 30_000
REJECTIONS_KEPT = 100
TURNS_ADVISED = 200
PAGES_A_TABLE = 30
MATCHES_AN_EVENING = 50
HOURS_BETWEEN_MATCHES = 6
LATECOMERS = 6
STALL_DAYS = 7

# A person
DEVICES = 20
OPEN_TABLES = 50
LIST_LENGTH = 200
RECENT = 50
INVITATIONS_WAITING = 3
PROOF_MINUTES = 10
REQUEST_HOURS = 24

# The server
LEDGER_LINES = 50_000
IN_ALL = 10_000
UNSTARTED_DAYS = 30
CONNECTIONS_AN_ADDRESS = 400
CONNECTIONS_IN_ALL = 3_000
WAITING_PAGES = 200
MESSAGE_BYTES = 16_384
SECONDS_BETWEEN_POLLS = 15

# A record that `sobremesa replay` reads
RECORD_BYTES = 8_000_000
RECORD_NESTING = 20
RECORD_PARTS = 750_000

PAGES = Rate(burst=300, every=0.2)
TAPS = Rate(burst=300, every=0.05)
MESSAGES = Rate(burst=1_000, every=0.01)
CHAT = Rate(burst=10, every=2)
REQUESTS = Rate(burst=10, every=60)
NEW_THINGS = Rate(burst=200, every=10)
WRONG_TRIES = Rate(burst=5, every=30)
WRONG_TRIES_AN_ADDRESS = Rate(burst=50, every=30)
