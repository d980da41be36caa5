"""Tidal Rush as a player meets it, and the costs inside a frame."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from bench import BENCH, GAMES, HBLANK, TIMINGS, Bench, Failure, figures
from files import tiled_map, write
from report import Row, speedup

TIDAL_RUSH = GAMES / "tidal-rush"
FRAME_MS = 1000 / 60

CROWD = """
object Walker {
    var steps = 0

    on setup { start pace() }

    script pace() {
        loop {
            steps += 1
            wait(1 + steps % 3)
        }
    }
}

on act_init { for i in 0..1000 { spawn(Walker, i, 0) } }
"""

WANDERER = """
script wander() {
    loop {
        place(ego, 4, 4 + random(300))
        start walk_to(ego, 636, 4 + random(300))
        wait(1)
    }
}

on act_init { start wander() }
"""


def replays() -> list[tuple[int, Path]]:
    """The game's replays of a whole level or more, each after the frames that it lasts."""
    found = []
    for path in TIDAL_RUSH.glob("tests/*.replay"):
        starts = (
            line.split()[0]
            for line in path.read_text().splitlines()
            if line[:1].isdigit()
        )
        found.append(
            (max((int(start.split("-")[-1]) for start in starts), default=0) + 1, path)
        )
    found = [replay for replay in found if replay[0] >= 1000]
    if not found:
        raise Failure("Tidal Rush has no replay of 1,000 frames")
    return sorted(found)


def game_with_map(folder: Path, definition: str, script: str, tiled: str) -> Path:
    write(folder / "game.toml", f'title = "Benchmark"\n{definition}\n')
    write(folder / "main.hb", script)
    write(folder / "zone00" / "zone.toml", '[act.0]\nmap = "map.tmx"\n')
    write(folder / "zone00" / "map.tmx", tiled)
    return folder


def start(bench: Bench) -> Iterator[Row]:
    """Each side opens a window at 3x with no sound, draws one frame and quits."""
    ours = [str(HBLANK), str(TIDAL_RUSH), *["--frames", "1", "--scale", "3", "--mute"]]
    love = ["love", str(BENCH / "scene" / "love")]
    variables = bench.display | {"FRAMES": "0", "SCALE": "3"}
    our_size, love_size = (
        bench.peak_megabytes(side, variables) for side in (ours, love)
    )
    our_run, love_run = (bench.best(side, variables) for side in (ours, love))
    yield speedup("start to first frame", our_run.wall, "LÖVE", love_run.wall, 2)
    detail = f"hblank {our_size:.0f} MiB, LÖVE {love_size:.0f} MiB"
    yield Row("LÖVE's memory over hblank's", love_size / our_size, "x", detail, least=2)


def level_changes(bench: Bench) -> Iterator[Row]:
    runs = [
        bench.run([TIMINGS, "levels", TIDAL_RUSH])
        for _ in range(1 if bench.quick else 5)
    ]
    for lines in zip(*(run.out.splitlines() for run in runs)):
        level = min(map(figures, lines), key=lambda level: level["ms"])
        name = f"first visit to zone {level['zone']:.0f} act {level['act']:.0f}"
        yield Row(name, level["ms"], "ms", most=round(FRAME_MS, 1))


def simulation(bench: Bench) -> Iterator[Row]:
    for frames, replay in replays():
        if bench.wants(replay.stem):
            command = [
                str(HBLANK),
                str(TIDAL_RUSH),
                "--headless",
                "--input",
                str(replay),
            ]
            whole, first = bench.best(command), bench.best([*command, "--frames", 1])
            rate = frames / (whole.cpu - first.cpu)
            yield Row(replay.stem, rate, "fps", f"{frames} frames", least=50_000)


def snapshots(bench: Bench) -> Iterator[Row]:
    for columns, rows in ((64, 32), (4096, 256)):
        cells = ",".join("0" * columns * rows)
        layer = f'<layer width="{columns}" height="{rows}"><data encoding="csv">{cells}</data></layer>'
        game = game_with_map(
            bench.folder / "crowd", "", CROWD, tiled_map(columns, rows, layer)
        )
        found = figures(bench.run([TIMINGS, "snapshots", game]).out)
        detail = f"1,000 objects with a script each, {found['bytes'] / 1024:.0f} KiB"
        for step in ("snapshot", "restore"):
            yield Row(
                f"{step}, {columns} x {rows} map",
                found[f"{step}_us"],
                "us",
                detail,
                most=50,
            )


def paths(bench: Bench) -> Iterator[Row]:
    """Each frame finds a way across a room with 49 diamonds in it, which makes 200 vertices."""
    shapes = ['<object id="50" class="WalkArea" x="0" y="0" width="640" height="320"/>']
    for number in range(49):
        column, row = divmod(number, 7)
        x, y = 70 + column * 82, 22 + row * 43 + column % 2 * 17
        diamond = '<polygon points="0,-18 30,0 0,18 -30,0"/>'
        shapes.append(
            f'<object id="{number + 1}" class="Obstacle" x="{x}" y="{y}">{diamond}</object>'
        )
    room = tiled_map(40, 20, f"<objectgroup>{''.join(shapes)}</objectgroup>")
    game = game_with_map(bench.folder / "room", "[adventure]", WANDERER, room)
    found = figures(bench.run([TIMINGS, "frames", game]).out)
    detail = f"the room's first frame, with loading, {found['first_ms']:.2f} ms"
    yield Row("a path among 200 vertices", found["median_ms"], "ms", detail, most=1)


def pacing(bench: Bench) -> Iterator[Row]:
    """The longest replay in a window at 3x; when it ends, the game runs on by itself."""
    seconds = 10 if bench.quick else 300
    options = [
        "--input",
        str(replays()[-1][1]),
        "--frames",
        str(seconds * 60),
        "--mute",
    ]
    variables = bench.display | {"HBLANK_LOG": "hblank=debug"}
    command = [str(HBLANK), str(TIDAL_RUSH), "--scale", "3", *options]
    megabytes = []
    with bench.started(command, variables, subprocess.STDOUT) as game:
        for share in (0.5, 0.45):
            time.sleep(seconds * share)
            megabytes.append(
                int(Path(f"/proc/{game.pid}/statm").read_text().split()[1]) / 256
            )
        out = game.communicate()[0]
    if "pacing: " not in out:
        raise Failure(out[-2000:])
    found = figures(out.rpartition("pacing: ")[2].splitlines()[0])
    detail = f"over {seconds} s; the worst was {found['worst_ms']} ms late"
    share = 100 * found["within_2ms"] / found["frames"]
    yield Row("frames within 2 ms of their time", share, "%", detail, least=99.9)
    detail = f"{megabytes[1]:.0f} MiB at the end, with the levels met on the way"
    yield Row("growth over the second half", megabytes[1] - megabytes[0], "MiB", detail)


def memory(bench: Bench) -> Iterator[Row]:
    """Runs right and jumps through acts, deaths and menus, with pictures and sound."""
    short = 18_000 if bench.quick else 108_000
    jumps = "".join(f"{frame}-{frame + 20} a\n" for frame in range(1, 2 * short, 47))
    replay = bench.folder / "for-ever.replay"
    replay.write_text(f"1-{2 * short} right\n{jumps}")
    options = ["--headless", "--render-all", "--audio-out", "/dev/null", "--input"]
    command = [str(HBLANK), str(TIDAL_RUSH), *options, str(replay), "--frames"]
    first, second = (bench.peak_megabytes([*command, str(n * short)]) for n in (1, 2))
    detail = f"{first:.0f} MiB after {short // 3600} minutes of play"
    yield Row("growth in as long again", second - first, "MiB", detail, most=1)
