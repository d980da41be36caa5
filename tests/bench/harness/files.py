"""Writes the files of generated games."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path


def write(path: Path, contents: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)


def png(rows: Sequence[bytes]) -> bytes:
    """A true-colour image, from rows of red, green, blue and alpha."""

    def chunk(body: bytes) -> bytes:
        return (
            struct.pack(">I", len(body) - 4)
            + body
            + struct.pack(">I", zlib.crc32(body))
        )

    header = struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + header)
        + chunk(b"IDAT" + pixels)
        + chunk(b"IEND")
    )


def csv(rows: Iterable[Iterable[int]]) -> str:
    return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"


def tiled_map(columns: int, rows: int, contents: str) -> str:
    return (
        f'<map version="1.8" orientation="orthogonal" width="{columns}" height="{rows}"'
        f' tilewidth="16" tileheight="16">\n{contents}\n</map>\n'
    )
