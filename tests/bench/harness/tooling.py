"""The author's tools, on a usual game and on one ten times its size."""

import select
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import IO

import large_game
from bench import HBLANK, Bench, Failure
from report import Row, milliseconds

SIZES = (1, 10)
SAVES = 100


def games(bench: Bench) -> list[Path]:
    return [large_game.generate(bench.folder / f"size{size}", size) for size in SIZES]


def growth(name: str, times: list[float]) -> Row:
    detail = " to ".join(map(milliseconds, times))
    return Row(f"{name}, time at 10x", times[1] / times[0], "x", detail, most=10)


def commands(bench: Bench) -> Iterator[Row]:
    for tool in ("check", "test", "pack"):
        if bench.wants(tool):
            output = ["-o", "game.zip"] if tool == "pack" else []
            runs = [[str(HBLANK), tool, str(game), *output] for game in games(bench)]
            usual, large = map(bench.peak_megabytes, runs)
            yield growth(tool, [bench.best(run).wall for run in runs])
            detail = f"{usual:.0f} MiB to {large:.0f} MiB"
            yield Row(f"{tool}, memory at 10x", large / usual, "x", detail, most=10)
    if bench.wants("save"):
        yield growth("save", [one_save(bench, game) for game in games(bench)])


def one_save(bench: Bench, game: Path) -> float:
    options = f"--headless --frames {SAVES} --data-dir saves-{game.name} --act".split()
    saving, idle = (bench.best([HBLANK, game, *options, act]).wall for act in (1, 0))
    return (saving - idle) / SAVES


def next_line(output: IO[str]) -> str:
    if not select.select([output], [], [], 30)[0]:
        raise Failure("the running game did not show the change")
    return output.readline()


def reload_times(bench: Bench, game: Path, file: str, pattern: str) -> float:
    """Counts up the number in `pattern`, and times each save until the game prints it."""
    original, times = (game / file).read_text(), []
    command = [str(HBLANK), str(game), *["--dev", "--mute", "--scale", "1"]]
    with bench.started(command, bench.display) as running:
        assert running.stdout
        next_line(running.stdout)
        for version in range(1, 3 if bench.quick else 8):
            time.sleep(0.5)
            (game / file).write_text(
                original.replace(pattern.format(0), pattern.format(version))
            )
            start = time.perf_counter()
            if str(version) not in next_line(running.stdout):
                raise Failure(
                    f"the running game did not show version {version} of {file}"
                )
            times.append(time.perf_counter() - start)
    (game / file).write_text(original)
    return median(times)


def reloading(bench: Bench) -> Iterator[Row]:
    for name, file, pattern in (
        ("script", "main.hb", "VERSION = {}"),
        ("map", "zone00/level.tmx", '"probe" x="{}"'),
    ):
        if bench.wants(name):
            times = [reload_times(bench, game, file, pattern) for game in games(bench)]
            yield Row(f"a saved {name} shows in", times[0] * 1000, "ms", most=250)
            yield growth(name, times)
