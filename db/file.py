"""Reading a table file: its header, and each block's distances."""

from pathlib import Path

import msgspec
import numpy as np

from ..constants import Rules
from ..game import RulesError
from ..game.rules import RULES_NUMBER
from .container import read_records
from .errors import DamagedTableError, NewerTableError, build_command, damaged
from .format import (
    DIRECTORY_KEY,
    FORMATS,
    HEADER_KEY,
    Distances,
    Header,
    Version,
    block_key,
    decode_block,
    decode_directory,
    decompress,
    digest_of,
)
from .location import rules_by_name
from .solutions import SOLUTIONS


class TableFile:
    """The records of a table, with its structure and header checked. Blocks are checked as they are read."""

    def __init__(self, path: Path, rules: Rules | None = None) -> None:
        """Raises `RulesError` if `rules` are named and the file has others."""
        self.path = path
        self._likely_rules = rules or rules_by_name(path)
        self._records = read_records(path, self._likely_rules)
        try:
            self.header = self._read_header()
            directory = decode_directory(self._record(DIRECTORY_KEY))
        except ValueError as error:
            raise self.damaged(f"header: {error}") from None
        self._likely_rules = self.header.rules
        self.rules_number = RULES_NUMBER[self.header.rules]
        if rules and RULES_NUMBER[rules] != self.rules_number:
            raise RulesError(
                f"the table {path} is for the {self.header.rules} rules, not {rules}; name another, or "
                f"replace it with {build_command(path, rules)}"
            )
        self.blocks: list[int] = directory["block"].tolist()
        self.distance_counts = directory["counts"].astype(np.int64)
        """[row of `blocks`, distance]: how many of the block's positions have that distance."""
        self.sizes = dict(zip(self.blocks, self.distance_counts.sum(axis=1).tolist(), strict=True))
        if not sum(self.sizes.values()) == self.header.positions == SOLUTIONS[self.header.rules].positions:
            raise self.damaged("it does not hold every position")

    def damaged(self, problem: object) -> DamagedTableError:
        return damaged(self.path, self._likely_rules, problem)

    def _record(self, key: bytes) -> bytes:
        if key not in self._records:
            raise ValueError("a record is missing")
        return self._records[key]

    def _read_header(self) -> Header:
        content = decompress(self._record(HEADER_KEY))
        version = msgspec.json.decode(content, type=Version).format
        if version > (newest := max(FORMATS.values())):
            raise NewerTableError(
                f"the table {self.path} has format {version} and this release reads up to {newest}; "
                f"upgrade quantik-tablebase, or rebuild the table with "
                f"{build_command(self.path, self._likely_rules)}"
            )
        return msgspec.json.decode(content, type=Header)

    def distances(self, block: int) -> Distances:
        try:
            return decode_block(block, self.sizes.get(block, 0), self._record(block_key(block)))
        except ValueError as error:
            raise self.damaged(f"block {block}: {error}") from None

    def check_solution(self) -> None:
        """Refuse a file that is whole, but that was written by a machine which computed wrong values."""
        if self.header.digest != SOLUTIONS[self.header.rules].digest:
            raise self.damaged("its digest is not that of the game's solution, so it was solved wrongly")

    def check_digest(self) -> None:
        """Read every block, and compare the values with the header's digest."""
        if digest_of(map(self.distances, self.blocks)) != self.header.digest:
            raise self.damaged("its values do not match its digest")
