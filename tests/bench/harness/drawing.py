"""Whole frames against LÖVE, in wall time, since a software GPU uses every core."""

from collections.abc import Iterator
from pathlib import Path

import scenes
from bench import HBLANK, Bench, figures
from report import Row, milliseconds, speedup
from scenes import SCENE

# The scene has an act for each.
SPRITES = (250, 2000, 10000)
OFFSCREEN = "--headless --render-all --renderer"
TRANSLUCENT = 160


def our_frame(bench: Bench, game: Path, act: int, options: str, frames: int) -> float:
    """The seconds that a frame adds to a run, so that starting up is left out."""
    frames //= 4 if bench.quick else 1
    command = [str(HBLANK), str(game), "--act", str(act), *options.split(), "--frames"]
    long, short = (
        bench.best([*command, 30 + more], bench.display) for more in (frames, 0)
    )
    return (long.wall - short.wall) / frames


def their_frame(
    bench: Bench, act: int, planes: str, scale: int = 0, alpha: int = 255
) -> float:
    options = {"N": SPRITES[act], "PLANES": planes, "SCALE": scale, "ALPHA": alpha}
    options["FRAMES"] = 30 if bench.quick else 200
    variables = bench.display | {name: str(value) for name, value in options.items()}
    runs = (
        bench.run(["love", SCENE / "love"], variables)
        for _ in range(1 if bench.quick else 2)
    )
    return min(figures(run.out)["mean_ms"] for run in runs) / 1000


def sizes(bench: Bench) -> list[tuple[int, str]]:
    names = [f"{count} sprites" for count in SPRITES]
    return [(act, name) for act, name in enumerate(names) if bench.wants(name)]


def cpu_offscreen(bench: Bench) -> Iterator[Row]:
    for act, name in sizes(bench):
        ours = our_frame(bench, SCENE, act, f"{OFFSCREEN} cpu", 2000)
        yield speedup(name, ours, "LÖVE baked", their_frame(bench, act, "baked"), 15)


def other_art(bench: Bench) -> Iterator[Row]:
    variants = [
        ("true colour", scenes.true_colour(bench.folder / "true", 255), 255),
        (
            "translucent",
            scenes.true_colour(bench.folder / "clear", TRANSLUCENT),
            TRANSLUCENT,
        ),
        ("8-pixel tiles", scenes.small_tiles(bench.folder / "small"), 255),
    ]
    for variant, game, alpha in variants:
        for act in (0, 2) if bench.wants(variant) else ():
            ours = our_frame(bench, game, act, f"{OFFSCREEN} cpu", 1000)
            theirs = their_frame(bench, act, "baked", alpha=alpha)
            yield speedup(
                f"{variant}, {SPRITES[act]} sprites", ours, "LÖVE baked", theirs, 15
            )


def split_screen(bench: Bench) -> Iterator[Row]:
    games = (scenes.split_screen(bench.folder / "split"), SCENE)
    split, plain = (
        our_frame(bench, game, 0, f"{OFFSCREEN} cpu", 4000) for game in games
    )
    detail = f"{milliseconds(split)}, plain scene {milliseconds(plain)}"
    yield Row("cost of split, water and looping", split / plain, "x", detail, most=2)


def in_a_window(bench: Bench) -> Iterator[Row]:
    options = "--scale 3 --no-frame-lock --vsync off --renderer cpu --mute"
    for act, name in sizes(bench):
        ours = our_frame(bench, SCENE, act, options, 1000)
        yield speedup(
            f"{name} at 3x", ours, "LÖVE baked", their_frame(bench, act, "baked", 3), 4
        )


def gpu_offscreen(bench: Bench) -> Iterator[Row]:
    for act, name in sizes(bench):
        ours = our_frame(bench, SCENE, act, f"{OFFSCREEN} gpu", 160)
        yield speedup(
            name, ours, "LÖVE SpriteBatch", their_frame(bench, act, "batch"), 1
        )
