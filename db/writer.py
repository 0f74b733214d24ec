"""Writing a table file."""

from pathlib import Path

import msgspec
import numpy as np

from ..constants import Rules
from .container import write_records
from .format import (
    DIRECTORY_KEY,
    DIRECTORY_ROW,
    FORMATS,
    HEADER_KEY,
    CensusRow,
    Distances,
    Header,
    block_key,
    compress,
    count_distances,
    digest_of,
    encode_block,
)


def write_table(path: Path, blocks: dict[int, Distances], census: list[CensusRow], rules: Rules) -> None:
    """Write the distances of all blocks, given in ascending order, and move the file into place."""
    header = msgspec.to_builtins(
        Header(FORMATS[rules], sum(map(len, blocks.values())), digest_of(blocks.values()), census, rules)
    )
    if header["format"] == 1:
        del header["rules"]
    directory = np.array([(block, count_distances(blocks[block])) for block in blocks], DIRECTORY_ROW)
    records = {block_key(block): encode_block(block, distances) for block, distances in blocks.items()}
    records[HEADER_KEY] = compress(msgspec.json.encode(header))
    records[DIRECTORY_KEY] = compress(directory.tobytes())
    write_records(path, records)
