"""Generates a game of a given size. Size 1 is a usual one; size 10 has 50,000 script lines, a
4,096 x 256 map and 2,000 sprites."""

import random
import shutil
from pathlib import Path

from bench import BENCH
from files import csv, png, tiled_map, write

KINDS_A_FILE = 10

# 25 lines.
KIND = """var beaten_{n} = 0
var notes_{n}: [int; 8]

object Creature{n} {{
    var health = {health}
    var speed = {n}.0 / 1000.0

    on setup {{
        sprite = "creature_{n}"
        start patrol()
    }}

    fn hurt(power: int) {{
        health -= max(power, 1)
        if health <= 0 {{ beaten_{n} += 1 }}
    }}

    script patrol() {{
        for turn in 0..8 {{
            x += speed * notes_{n}[turn]
            hurt(turn)
            wait(20)
        }}
    }}
}}
"""

MAIN = """const VERSION = 0
temp var shown = ""

on update {
    var now = "version {VERSION} {int(marker_x("probe"))}"
    if now != shown { print(now) }
    shown = now
    if act == 1 { save_game(0) }
}
"""


def level(size: int, dice: random.Random) -> str:
    columns, rows = 4096 * size // 10, 256
    parts = [
        (
            '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="256"'
            ' columns="16"><image source="../tiles.png" width="256" height="256"/></tileset>'
        )
    ]
    for name in ("back", "front"):
        cells = csv(dice.choices(range(192), k=columns) for _ in range(rows))
        data = f'<data encoding="csv">{cells}</data>'
        parts.append(
            f'<layer name="{name}" width="{columns}" height="{rows}">{data}</layer>'
        )
    parts.append(
        '<objectgroup><object id="1" name="probe" x="0" y="0"><point/></object>'
    )
    for n in range(200 * size):
        parts.append(f'<object id="{n + 2}" class="Creature{n}" x="{n * 32}" y="100"/>')
    return tiled_map(columns, rows, "\n".join(parts) + "</objectgroup>")


def generate(folder: Path, size: int) -> Path:
    """Act 1 saves on every frame."""
    if folder.exists():
        return folder
    dice, count = random.Random(size), 200 * size
    definition = 'title = "Large"\n'
    for n in range(count):
        definition += (
            f'[sprites.creature_{n}]\nimage = "art/{n}.png"\nframe = [32, 32]\n'
        )
        colours = [dice.randbytes(3) + b"\xff" for _ in range(15)] + [bytes(4)]
        rows = [b"".join(dice.choices(colours, k=32)) * 4 for _ in range(32)]
        write(folder / "art" / f"{n}.png", png(rows))
    for first in range(0, count, KINDS_A_FILE):
        kinds = (
            KIND.format(n=n, health=n % 9) for n in range(first, first + KINDS_A_FILE)
        )
        write(folder / "scripts" / f"{first}.hb", "".join(kinds))
    write(folder / "game.toml", definition)
    write(folder / "main.hb", MAIN)
    shutil.copy(BENCH / "scene" / "tiles.png", folder)
    acts = (f'[act.{act}]\nmap = "level.tmx"\n' for act in range(2))
    write(folder / "zone00" / "zone.toml", "".join(acts))
    write(folder / "zone00" / "level.tmx", level(size, dice))
    write(folder / "tests" / "play.replay", "600 end\n")
    write(folder / "tests" / "play.out", "version 0 0\n")
    return folder
