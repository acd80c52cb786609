"""Every kind of entry, byte for byte as format 1 was first written."""

import json
from random import Random

from core.game import Level
from core.games import GAMES
from core.matches import playing, seating
from core.matches.log import enter_all, open_match, opening_entry
from core.matches.match import Terms
from core.matches.seating import Applicant

SETTINGS = '{"highest":7,"copies":4,"hands":2,"point":10,"pass":10,"ante":10,"closure":"others"}'
WRITTEN = """\
{"do":"open","format":4,"id":"m","game":"bolas","players":2,"settings":SETTINGS,"clock":null}
{"do":"sit","chair":0,"name":"Ana","player":"a","computer":null,"browsers":["ana"]}
{"do":"list","listed":true}
{"do":"terms","players":3,"settings":SETTINGS,"clock":30}
{"do":"agree","chair":0}
{"do":"sit","chair":1,"name":"Íñigo","player":"i","computer":null,"browsers":["íñigo"]}
{"do":"stand","chair":1}
{"do":"sit","chair":2,"name":"","player":null,"computer":"fair","browsers":[]}
{"do":"sit","chair":3,"name":"","player":null,"computer":"fair","browsers":[]}
{"do":"start","order":[0,2,3]}
{"do":"event","event":{"type":"deal","hands":[[1,1,1,1,2,2,2,2,3],[3,3,3,4,4,4,4,5,5],[5,5,6,6,6,6,7,7,7]]}}
{"do":"pause","paused":true}
{"do":"chat","chair":0,"text":"¡Hola!"}
{"do":"admit","chair":0,"browser":"tablet"}
{"do":"trust","chair":0,"browser":"tablet"}
{"do":"revoke","chair":0,"browser":"tablet"}
{"do":"hand_over","chair":0,"browser":"ana"}
{"do":"put_away","chair":0}
{"do":"cancel"}
{"do":"rematch","id":"n"}""".replace("SETTINGS", SETTINGS)
GUEST = [{"do": do, "chair": 0, "browser": "tablet"} for do in ("admit", "trust", "revoke")]
"""Only formats 1 to 3 wrote these, and they must still be read."""


class NoChance(Random):
    def shuffle(self, items):
        """They stay in order."""

    def sample(self, items, count):
        return items[:count]


def test_each_decision_writes_the_bytes_that_it_always_has():
    terms = Terms(2, GAMES["bolas"].settings(2, {}))
    timed = terms._replace(players=3, clock=30)
    entries = [opening_entry("m", "bolas", terms)]
    match = open_match(entries[0], 0)
    for decide, *arguments in [
        (seating.sit, Applicant("ana", "Ana", "a"), 0),
        (seating.list_in_lobby, "ana", True),
        (seating.change_terms, "ana", timed),
        (seating.sit, Applicant("íñigo", "Íñigo", "i"), 1),
        (seating.stand, "ana", 1),
        (seating.fill_with_computers, "ana", Level.FAIR, timed),
        *[(lambda match: [playing.consequence(match, NoChance())],)] * 2,
        (playing.pause, "ana", True),
        (playing.say, "ana", 0, "¡Hola!"),
        (lambda match: GUEST,),
        (seating.hand_over, 0, "ana"),
        (playing.put_away, "ana"),
        (seating.cancel, "ana"),
        (seating.link_rematch, "n"),
    ]:
        decided = decide(match, *arguments)
        entries, match = entries + decided, enter_all(match, decided)
    written = [json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries]
    assert written == WRITTEN.splitlines()
