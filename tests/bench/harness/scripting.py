"""Scripts against Lua, whole process against whole process, in CPU time."""

from collections.abc import Iterator
from statistics import geometric_mean

from bench import BENCH, HBLANK, TIMINGS, Bench, Failure, figures
from report import Row, milliseconds, speedup


def against_lua(bench: Bench) -> Iterator[Row]:
    ratios, jit_ratios = [], []
    for game in sorted((BENCH / "scripts").iterdir()):
        if not bench.wants(game.name):
            continue
        ours = bench.best([HBLANK, game, "--headless", "--frames", 9000])
        lua, jit = (
            bench.best([peer, game / "peer.lua"]) for peer in ("lua5.4", "luajit")
        )
        if not ours.out == lua.out == jit.out:
            raise Failure(
                f"{game.name} printed {ours.out}, Lua {lua.out} and LuaJIT {jit.out}"
            )
        ratios.append(lua.cpu / ours.cpu)
        jit_ratios.append(jit.cpu / ours.cpu)
        row = speedup(game.name, ours.cpu, "Lua 5.4", lua.cpu, 2)
        row.detail += f"; {jit_ratios[-1]:.2f} x LuaJIT"
        yield row
    if len(ratios) > 1:
        detail = f"{geometric_mean(jit_ratios):.2f} x LuaJIT"
        yield Row("geometric mean", geometric_mean(ratios), "x", detail, least=3)


def tiers(bench: Bench) -> Iterator[Row]:
    for name in ("calls", "floats", "grid"):
        times = figures(bench.run([TIMINGS, "tiers", BENCH / "scripts" / name]).out)
        yield Row(name, times["interpreted"] / times["native"], "x")


def touch(bench: Bench) -> Iterator[Row]:
    game, frames = BENCH / "scripts" / "collisions", 100 if bench.quick else 500
    usual, large = (
        bench.best([HBLANK, game, "--headless", "--act", act, "--frames", frames]).cpu
        / frames
        for act in (1, 2)
    )
    yield Row("a frame of 10,000 that touch", usual * 1000, "ms", most=2)
    # Linear growth gives 4, and the larger crowd no longer fits the processor's cache.
    yield Row("four times as many", large / usual, "x", milliseconds(large), most=5)
