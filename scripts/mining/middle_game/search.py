"""Searches self-play for the puzzles that one line of the plan asks for, at most one a deal."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from scripts.mining.middle_game import proofs, reasons
from scripts.mining.middle_game.changes import CHANGES
from scripts.mining.middle_game.deals import Sieve, turns_of
from scripts.mining.middle_game.finds import STAGES, Find, stage_of
from scripts.mining.middle_game.puzzle import likely_theme, theme_of
from scripts.training.playouts import PlayOuts
from tutor.coach import ideas
from tutor.engine import Action, State, View, legal_actions, view
from tutor.games import load_game
from tutor.players.appraisal import is_free
from tutor.players.tally import totals
from tutor.puzzles.middle_game import MARGIN

STAGE_SHARES = (0.3, 0.32, 0.28, 0.2)
"""The most of an idea's puzzles that may come from each quarter of the deal, the last first."""
FAR_FROM_GAME = 500


class Search(NamedTuple):
    name: str
    wanted: dict[str, int]
    """How many puzzles of each idea, or how many twins of each kind of change."""
    sieves: Sequence[Sieve]
    batches: int
    """The most batches of deals to search."""
    tempts: Callable[[View], Iterator[Action]] = reasons.naturals
    spread: bool = True
    game: str = "bezique"
    least_stock: int = 3


Found = tuple[str, list[Find]]
"""A key of `Search.wanted`, and one puzzle or a pair of twins."""


class Searcher:
    def __init__(self, play_outs: PlayOuts, search: Search, seed: int) -> None:
        self.play_outs, self.search, self.seed = play_outs, search, seed
        self.made = Counter[tuple[str, int]]()

    def run(self, log: Path) -> None:
        """Each batch is a line of `log`, so that a run goes on from where it was stopped."""
        batches = read_log(log)
        self.made.update((sort, stage_of(each[0].seen)) for b in batches for _, sort, each in b)
        rules, name = load_game(self.search.game).rules, crc32(self.search.name.encode())
        for batch in range(len(batches), self.search.batches):
            if not any(map(self._open, range(len(STAGES)))):
                return
            kept = []
            seed = [self.seed, name, batch]
            deals = turns_of(self.play_outs, rules, seed, self._sieve, self.search.least_stock)
            for number, states in enumerate(deals):
                if found := next(filter(_is_fair, map(self._look_at, states)), None):
                    sort, finds = found
                    self.made[sort, stage_of(finds[0].seen)] += 1
                    kept.append((f"{batch}.{number}", sort, [find.as_json() for find in finds]))
            with log.open("a", encoding="utf-8") as file:
                print(json.dumps(kept), file=file)

    def _open(self, stage: int) -> list[str]:
        share = STAGE_SHARES[stage] if self.search.spread else 1
        return [
            sort
            for sort, count in self.search.wanted.items()
            if self.made[sort, stage] < ceil(share * count)
            and sum(self.made[sort, each] for each in range(len(STAGES))) < count
        ]

    def _sieve(self, turns: np.recarray) -> np.ndarray:
        open_now = np.array([bool(self._open(stage)) for stage in range(len(STAGES))])
        stages = np.searchsorted(STAGES, turns.left)
        return np.all([open_now[stages], *(sieve(turns) for sieve in self.search.sieves)], axis=0)

    def _look_at(self, state: State) -> Found | None:
        seen = view(state)._replace(events=())
        wanted = self._open(stage_of(seen))
        if not wanted or max(totals(seen)) > FAR_FROM_GAME:
            return None
        if any(is_free(state, action) for action in legal_actions(state)):
            return None
        if wanted[0] in CHANGES:
            return self._twins(seen, wanted[0])
        if ideas.HOLD in wanted:
            return self._secret(seen)
        return self._single(seen, wanted)

    def _at_first_sight(self, seen: View) -> tuple[dict[Action, float], list[Action]]:
        prior = proofs.first_values(self.play_outs, seen)
        return prior, proofs.standing_out(prior, proofs.promising_lead(seen.stock))

    def _single(self, seen: View, wanted: list[str]) -> Found | None:
        """The actor's values choose the answer, so every layout can go to confirming it."""
        _, right = self._at_first_sight(seen)
        if not (right and reasons.role_of(seen, right)):
            return None
        tempting = reasons.first_wrong(self.search.tempts(seen), right)
        if not tempting or likely_theme(seen, right, tempting) not in wanted:
            return None
        find = self._proved(seen, right, tempting)
        return (theme_of(find), [find]) if find and theme_of(find) in wanted else None

    def _proved(self, seen: View, right: list[Action], tempting: Action) -> Find | None:
        wrong = proofs.confirm(self.play_outs, seen, right, tempting)
        return Find(seen, right, tempting, wrong) if wrong else None

    def _secret(self, seen: View) -> Found | None:
        """A puzzle on keeping a card secret. The actor undervalues that, so play-outs decide."""
        if not (killers := list(self.search.tempts(seen))):
            return None
        prior = proofs.first_values(self.play_outs, seen)
        rest = {action: value for action, value in prior.items() if action not in killers}
        right = proofs.standing_out(rest, proofs.promising_lead(seen.stock))
        tempting = max(killers, key=prior.__getitem__)
        if not right or likely_theme(seen, right, tempting) != ideas.HOLD:
            return None
        if not 0 < prior[right[0]] - prior[tempting] <= 2 * MARGIN:
            return None
        told = reasons.shown(seen, tempting)
        if proofs.worth_of_secret(self.play_outs, seen, told, right[0]) < MARGIN / 2:
            return None
        find = self._proved(seen, right, tempting)
        return (ideas.HOLD, [find]) if find else None

    def _twins(self, seen: View, change: str) -> Found | None:
        for other in CHANGES[change](seen):
            pair = (seen, other)
            rights = [self._at_first_sight(each)[1] for each in pair]
            if not _differ(*rights):
                continue
            if not all(
                likely_theme(pair[n], rights[n], rights[1 - n][0], twin=change) for n in (0, 1)
            ):
                continue
            first = self._proved(seen, rights[0], rights[1][0])
            if first and (second := self._proved(other, rights[1], rights[0][0])):
                return change, [first, second]
        return None


def _is_fair(found: Found | None) -> bool:
    sort, finds = found or ("", [])
    return bool(finds) and all(theme_of(find, sort if finds[1:] else "") for find in finds)


def _differ(right: list[Action], other: list[Action]) -> bool:
    return bool(right and other) and all(reasons.first_wrong(iter([a]), other) for a in right)


def read_log(log: Path) -> list[list[tuple[str, str, list[Find]]]]:
    """By batch: where each find was made, what it counts as, and its puzzles."""
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    return [
        [(place, sort, [*map(Find.from_json, finds)]) for place, sort, finds in json.loads(line)]
        for line in lines
    ]
