"""The records of a table file. docs/how-it-works.md is the specification.

    key                        value, always one checksummed zstd frame of
    "!quantik-tablebase"       JSON: format version, census, digest, and from format 2 the rules
    "#blocks"                  a row per block: its number, and how many positions have each distance
    "b" + block, 4 bytes       the key again, then the distances, two to a byte

The decoders raise ValueError for anything that an encoder cannot have written.
"""

import hashlib
from collections.abc import Iterable

import msgspec
import numpy as np
import zstandard
from numpy.typing import NDArray

from ..constants import Rules
from ..game.kernels.distance import MAX_DISTANCE
from .order import BLOCK_LIMIT

FORMATS: dict[Rules, int] = {"standard": 1, "no-repeats": 2}
"""Each game has its own, so that a reader which knows only the first refuses the second."""

HEADER_KEY = b"!quantik-tablebase"
DIRECTORY_KEY = b"#blocks"

Distances = NDArray[np.uint8]

DIRECTORY_ROW = np.dtype([("block", "<u4"), ("counts", "<u2", MAX_DISTANCE + 1)])

_COMPRESSION_LEVEL = 1  # on these blocks, levels up to 9 are slower and barely smaller
_LARGEST_RECORD = 1 << 20


class CensusRow(msgspec.Struct, frozen=True):
    """The canonical positions with `ply` pieces on the board, and how many have each distance."""

    ply: int
    positions: int
    by_plies: dict[int, int]


class Version(msgspec.Struct, frozen=True):
    """The part of the header that every format version has."""

    format: int


class Header(Version, frozen=True):
    positions: int
    digest: str
    census: list[CensusRow]
    rules: Rules = "standard"


def census_rows(counts: NDArray[np.int64]) -> list[CensusRow]:
    """The rows for a matrix of counts by ply and distance."""
    return [
        CensusRow(ply, sum(row), {distance: count for distance, count in enumerate(row) if count})
        for ply, row in enumerate(counts.tolist())
    ]


def digest_of(blocks: Iterable[Distances]) -> str:
    """SHA-256 of all distances in order, a byte each. Unlike the file's bytes, it is the same everywhere."""
    digest = hashlib.sha256()
    for distances in blocks:
        digest.update(distances.data)
    return digest.hexdigest()


def count_distances(distances: Distances) -> NDArray[np.intp]:
    return np.bincount(distances, minlength=MAX_DISTANCE + 1)


def compress(content: bytes) -> bytes:
    return zstandard.ZstdCompressor(_COMPRESSION_LEVEL, write_checksum=True).compress(content)


def decompress(frame: bytes) -> bytes:
    try:
        parameters = zstandard.get_frame_parameters(frame)
        # zstd allocates whatever size a frame declares.
        if not parameters.has_checksum or parameters.content_size > _LARGEST_RECORD:
            raise ValueError("a record has a bad frame header")
        return zstandard.decompress(frame)  # with a decompressor of its own: a shared one is not thread-safe
    except zstandard.ZstdError as error:
        raise ValueError(str(error)) from None


def block_key(block: int) -> bytes:
    return b"b" + block.to_bytes(4, "big")


def encode_block(block: int, distances: Distances) -> bytes:
    pairs = distances[0::2].copy()
    pairs[: len(distances) // 2] |= distances[1::2] << 4
    return compress(block_key(block) + pairs.tobytes())


def decode_block(block: int, count: int, frame: bytes) -> Distances:
    key, content = block_key(block), decompress(frame)
    if not content.startswith(key):
        raise ValueError("it is stored under the wrong key")
    pairs = np.frombuffer(content, np.uint8, offset=len(key))
    if len(pairs) != (count + 1) // 2:
        raise ValueError("it has the wrong length")
    distances = np.empty(2 * len(pairs), np.uint8)
    distances[0::2], distances[1::2] = pairs & 15, pairs >> 4
    if distances.max() > MAX_DISTANCE:
        raise ValueError("it holds an impossible distance")
    return distances[:count]


def decode_directory(frame: bytes) -> NDArray[np.void]:
    directory = np.frombuffer(decompress(frame), DIRECTORY_ROW)
    blocks = directory["block"].astype(int)
    if not len(blocks) or blocks[-1] >= BLOCK_LIMIT or (np.diff(blocks) <= 0).any():
        raise ValueError("the list of blocks is out of order")
    return directory
