"""Input past the stated limits, which must be refused within 2 GiB and 10 seconds."""

import resource
import subprocess
import time
from collections.abc import Iterator

from bench import HBLANK, Bench, Failure
from files import write
from report import Row

MOST_BYTES = 2 << 30
MOST_SECONDS = 10
ARITHMETIC = "n = n * 3 / 7 + n % 5\n" * 3000
ON_A_MAP = {"zone00/zone.toml": '[act.0]\nmap = "a.tmx"'}


def endless(body: str, before: str = "") -> dict[str, str]:
    return {"main.hb": f"{before}\non update {{ loop {{\n{body}\n}} }}"}


def map_of(size: int, inside: str) -> dict[str, str]:
    head = f'orientation="orthogonal" width="{size}" height="{size}"'
    return ON_A_MAP | {
        "zone00/a.tmx": f'<map {head} tilewidth="8" tileheight="8">{inside}</map>'
    }


GAMES = {
    "an empty loop": endless(""),
    "a long loop": endless(ARITHMETIC, "var n = 0"),
    "slow maths": endless("n = pow(n + 1e300, 0.7) + sin(n * 1e200)", "var n = 0.0"),
    "recursion": {"main.hb": "object O { on setup { spawn(O) } }\nvar o = spawn(O)"},
    "objects": endless("spawn(O)", "object O {}"),
    "scripts": endless("start s()", "script s() { wait(9) }"),
    "a text": endless("t += t", 'var t = "ab"'),
    "printing": endless('print("")'),
    "saving": endless("save_game(random(999))", "var a: [int; 100000]"),
    "an array": {"main.hb": "var a: [[int; 100000]; 100000]"},
    "nesting": {"main.hb": "var a = " + "(" * 1_000_000},
    "errors": {"main.hb": "on update { " + "print(x); y(); " * 100_000 + "}"},
    "the resolution": {"game.toml": 'title = "a"\nresolution = [100000, 100000]'},
    "registers": {"game.toml": 'title = "a"\nuser_registers = 4000000000'},
    "a map": map_of(
        10**6, f'<layer width="{10**6}" height="{10**6}"><data encoding="csv"/></layer>'
    ),
    "a map's groups": map_of(1, "<group>" * 100_000 + "</group>" * 100_000),
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


def refusals(bench: Bench) -> Iterator[Row]:
    for number, (name, files) in enumerate(GAMES.items()):
        game = bench.folder / f"past-limit-{number}"
        for path, text in ({"game.toml": 'title = "a"'} | files).items():
            write(game / path, text)
        start = time.monotonic()
        run = subprocess.run(
            [HBLANK, game, "--headless", "--frames", "1"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            timeout=6 * MOST_SECONDS,
            preexec_fn=cap_memory,
            check=False,
        )
        if run.returncode != 1 or "-->" not in run.stderr:
            raise Failure(f"{name}: status {run.returncode}, {run.stderr[:500]}")
        message = run.stderr.partition("\n")[0][:70]
        yield Row(name, time.monotonic() - start, "s", message, most=MOST_SECONDS)
