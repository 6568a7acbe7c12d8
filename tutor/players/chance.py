"""Chance that repeats: the same view always gets the same samples, so undo cannot re-roll them."""

import random

from tutor.engine import View
from tutor.engine.cards import face_mask


def rng_for(seen: View, seed: int = 0) -> random.Random:
    groups = (seen.hand, seen.unseen, seen.trick)
    return random.Random(f"{seed} {seen.trump} {seen.stock} {[*map(face_mask, groups)]}")
