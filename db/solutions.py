"""What is known of each game's one solution. Nothing is solved from it: results are only compared with it."""

from typing import NamedTuple

from ..constants import Rules


class Solution(NamedTuple):
    positions: int
    digest: str


SOLUTIONS: dict[Rules, Solution] = {
    "standard": Solution(18_914_747, "30bda834b6720bc4d275a01107ba65d3f1727eaed18d326591ef28e552a7a3d2"),
    "no-repeats": Solution(1_636_857, "dd99fb70c7f3196e5548868b9badd40f9c1b7a762daaa6e91be858db7689479b"),
}
