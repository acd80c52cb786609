"""Every limit, each well above real use. docs/safety.md lists them for hosts."""

from typing import NamedTuple


class Rate(NamedTuple):
    """So many at once, and then one more every so many seconds."""

    burst: int
    every: float


NAME_LENGTH = 24
KEY_LENGTH = range(4, 129)
CHAT_LENGTH = 300
CHAT_MESSAGES = 2_000
MATCH_EVENTS = 20_000
LOG_LINES = 30_000
BROWSERS_A_SEAT = 100
BROWSERS_A_PLAYER = 20
CLAIMS_A_TABLE = 5
OPPONENTS_A_GAME = 100
CLAIM_DAYS = 7
PEOPLE_A_BROWSER = 100
IDS_A_PERSON = 200
CODE_MINUTES = 10
KEY_FRESH_MINUTES = 15
NOTES = 10_000
KEYS_WAITING_AN_ADDRESS = 100
KEYS_WAITING_IN_ALL = 500

TABLES_A_VISITOR = 50
TABLES_IN_ALL = 10_000
UNSTARTED_DAYS = 30

CONNECTIONS_AN_ADDRESS = 400
CONNECTIONS_IN_ALL = 3_000
UNCONNECTED_PAGES = 200
DISCONNECTED_PAGES = 1_000
MESSAGE_BYTES = 16_384
SECONDS_BETWEEN_POLLS = 15

RECORD_BYTES = 8_000_000
RECORD_NESTING = 20

ACTIONS = Rate(burst=300, every=0.05)
MESSAGES = Rate(burst=1_000, every=0.01)
CHAT = Rate(burst=10, every=2)
NEW_TABLES = Rate(burst=200, every=10)
NEW_PLAYERS = Rate(burst=200, every=60)
NEW_PEOPLE = Rate(burst=500, every=10)
CLAIMS_BY_A_BROWSER = Rate(burst=3, every=300)
CLAIMS_AT_A_TABLE = Rate(burst=12, every=60)
WRONG_CODES_AN_ADDRESS = Rate(burst=10, every=30)
WRONG_CODES_IN_ALL = Rate(burst=1_000, every=0.1)
WRONG_KEYS_AN_ADDRESS = Rate(burst=5, every=30)
WRONG_KEYS_ACROSS_NAMES = Rate(burst=50, every=30)
WRONG_KEYS_A_NAME = Rate(burst=10, every=60)
