"""Numba's settings, and the coach's own feature functions made fit to call from compiled code.

Compiled code keeps everything in NumPy records made beforehand, so it allocates nothing and counts
no references. Masks are signed there, since Numba turns a mix of signed and unsigned into floats.
"""

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload, register_jitable

from tutor.players.learned import bits, features

OPTIONS = {"_nrt": False, "fastmath": True, "error_model": "numpy"}
compiled = njit(no_cfunc_wrapper=True, **OPTIONS)


def records(dtype: np.dtype, count: int) -> np.recarray:
    """Zeroed records that start on a cache line."""
    raw = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + count * dtype.itemsize].view(dtype).view(np.recarray)


@intrinsic
def _population(typing, mask):
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


@overload(bits.count, jit_options=OPTIONS)
def _count(cards):
    return lambda cards: _population(np.int64(cards))


@overload(bits.lowest, jit_options=OPTIONS)
def _lowest(cards):
    return lambda cards: cards & -cards


for _shared in (
    *(bits.once, bits.twice, bits.doubled, bits.one_of_each, bits.index),
    *(features.progress, features.with_turn_up, features.hand_picks, features.hand_planes),
    *(features.context, features.choice, features.critic, features.stakes),
    *(features.ending, features.tops),
):
    register_jitable(forceinline=True, **OPTIONS)(_shared)
