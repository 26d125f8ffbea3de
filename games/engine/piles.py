"""Five counts of gems in one integer, a byte each, so that one operation works on all."""

from games.engine.encoding import GEMS
from games.engine.jit import Bytes, compiled

ONES = 0x0101010101
TOPS = ONES << 7


@compiled
def packed(counts: Bytes, start: int) -> int:
    piles = 0
    for gem in range(GEMS):
        piles |= int(counts[start + gem]) << 8 * gem
    return piles


@compiled
def less(piles: int, fewer: int) -> int:
    """Subtract pile by pile, stopping at 0.

    Each byte's top bit is set first. A pile that would go negative clears it, and is masked out.
    """
    difference = (piles | TOPS) - fewer
    kept = difference & TOPS
    return difference & kept - (kept >> 7)


@compiled
def total(piles: int) -> int:
    return piles * ONES >> 8 * (GEMS - 1) & 255


@compiled
def greatest(piles: int) -> int:
    most = 0
    for gem in range(GEMS):
        most = max(most, piles >> 8 * gem & 255)
    return most
