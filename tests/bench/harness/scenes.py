"""Variants of the scene. Each draws as many pixels as the plain one, from different art."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

from bench import BENCH
from files import csv, png, write

SCENE = BENCH / "scene"

SPLIT_SCREEN = """
on act_init {
    set_screen_mode(2)
    for screen in 0..2 { set_player_target_bounds(screen, 0, 0, 1024, 512) }
    x_loop_active[0] = 1
    x_loop_active[1] = 1
}

// The screens show the two halves of the plain scene, and the water covers three quarters of it.
on update {
    vpxr[0] = frame_counter % 1024
    vpxr[1] = vpxr[0]
    vpyr[0] = frame_counter % 256
    vpyr[1] = vpyr[0] + 120
    water_level = vpyr[0] + 60
}
"""


def copy(folder: Path) -> Path:
    shutil.copytree(SCENE, folder, dirs_exist_ok=True)
    return folder


def true_colour(folder: Path, alpha: int) -> Path:
    """The shapes of love/main.lua in thousands of colours, the front ones with this opacity."""

    def pixel(across: int, down: int) -> bytes:
        tile, x, y = down // 16 * 16 + across // 16, across % 16, down % 16
        if tile >= 192:
            is_clear = (2 * x - 15) ** 2 + (2 * y - 15) ** 2 > 225
        else:
            is_clear = tile >= 64 and (x + y + tile * 3) % 16 >= 8
        opacity = 0 if is_clear else 255 if tile < 64 else alpha
        return bytes([across, down, (tile * 37 + x * y) % 256, opacity])

    rows = [b"".join(pixel(x, y) for x in range(256)) for y in range(256)]
    write(copy(folder) / "tiles.png", png(rows))
    return folder


def small_tiles(folder: Path) -> Path:
    """The same picture, with each tile cut into four of 8 pixels."""

    def quarters(cells: list[int], down: int) -> list[int]:
        corners = [
            (cell - 1) // 16 * 64 + (cell - 1) % 16 * 2 + down * 32 + 1
            for cell in cells
        ]
        return [corner + across for corner in corners for across in (0, 1)]

    path = copy(folder) / "zone00" / "scene.tmx"
    tree = ElementTree.parse(path)
    size = {"width": "128", "height": "64"}
    tiles = {"tilewidth": "8", "tileheight": "8"}
    tree.getroot().attrib |= size | tiles
    for tileset in tree.iter("tileset"):
        tileset.attrib |= tiles | {"tilecount": "1024", "columns": "32"}
    for layer in tree.iter("layer"):
        layer.attrib |= size
    for data in tree.iter("data"):
        lines = (data.text or "").split()
        rows = [[int(cell) for cell in line.strip(",").split(",")] for line in lines]
        data.text = csv(quarters(row, down) for row in rows for down in (0, 1))
    tree.write(path)
    return folder


def split_screen(folder: Path) -> Path:
    write(copy(folder) / "split.hb", SPLIT_SCREEN)
    return folder
