"""What to mine. The searches for leads, wins and ducks are apart, so that the mix can be set."""

from scripts.mining.middle_game import sieves as s
from scripts.mining.middle_game.reasons import humblest, killers, smaller_first
from scripts.mining.middle_game.search import Search
from tutor.coach.ideas import (
    DEAD_HOPE,
    DECLARE,
    HOLD,
    LEAD,
    PREPARE,
    STOP,
    TEN_HOME,
    THROW,
    TRUMP,
    TWO_HOPES,
    WIN_OR_DUCK,
)

BOOK = "bezique-standard"
_LEADS, _WINS, _DUCKS = ((s.clear, role) for role in (s.leading, s.winning, s.ducking))
_KILLING = (s.playing, s.holds_a_killer)
_COMMON = {LEAD: 8, WIN_OR_DUCK: 8, TRUMP: 8, DECLARE: 12, TWO_HOPES: 12}
_REPLIES = {DECLARE: 24, TWO_HOPES: 16, WIN_OR_DUCK: 12, TRUMP: 10, THROW: 16}

PLAN = [
    Search("dead", {DEAD_HOPE: 50}, (s.clear, s.playing, s.gives_up_a_hope), 80, spread=False),
    Search("leads", {LEAD: 24, TRUMP: 12, TWO_HOPES: 28, DECLARE: 12}, _LEADS, 8),
    Search("ducks", _REPLIES, _DUCKS, 8),
    Search("wins", {WIN_OR_DUCK: 12, DECLARE: 24}, _WINS, 4),
    Search("stop-leads", {STOP: 14}, (*_LEADS, s.late, s.threatened), 12, spread=False),
    Search("stop-wins", {STOP: 14}, (*_WINS, s.late, s.faces_a_couple), 30, spread=False),
    Search("prepare", {PREPARE: 14}, (s.clear, s.playing, s.closing), 10, spread=False),
    Search("tens", {TEN_HOME: 12}, (*_WINS, s.plays_a_ten), 6, humblest),
    Search("order", {DECLARE: 8}, (s.clear, s.declaring), 8, spread=False),
    Search("big-first", {DECLARE: 6}, (s.clear, s.declaring), 6, smaller_first, spread=False),
    Search("book-leads", {**_COMMON, DEAD_HOPE: 5, STOP: 4}, _LEADS, 3, game=BOOK),
    Search("book-replies", _COMMON, (s.clear, s.replying), 3, game=BOOK),
    Search("twins-gone", {"gone": 14}, (s.clear, s.gives_up_a_hope), 40, spread=False),
    Search("twins-stock", {"stock": 10}, (s.clear, s.closing), 16, spread=False),
    Search("hold", {HOLD: 10}, _KILLING, 200, killers, spread=False, least_stock=21),
]
