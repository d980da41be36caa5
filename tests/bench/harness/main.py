"""Times hblank beside its peers and prints the ratios. Run it through tests/bench/run."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import drawing
import limits
import music
import playing
import scripting
import tooling
from bench import Bench, Failure
from report import Row

GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "scripts": scripting.against_lua,
    "tiers": scripting.tiers,
    "touch": scripting.touch,
    "cpu": drawing.cpu_offscreen,
    "art": drawing.other_art,
    "split": drawing.split_screen,
    "window": drawing.in_a_window,
    "gpu": drawing.gpu_offscreen,
    "music": music.against_openmpt,
    "sound-card": music.sound_card,
    "start": playing.start,
    "levels": playing.level_changes,
    "simulation": playing.simulation,
    "snapshots": playing.snapshots,
    "paths": playing.paths,
    "tools": tooling.commands,
    "reload": tooling.reloading,
    "limits": limits.refusals,
    "memory": playing.memory,
    "pacing": playing.pacing,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        metavar="GROUP[/CASE]",
        help=f"such as scripts/swarm; the groups are {', '.join(GROUPS)}",
    )
    parser.add_argument("--quick", action="store_true", help="one short run of each")
    options = parser.parse_args()
    filters = [text.partition("/")[::2] for text in options.filters or GROUPS]
    for group, _ in filters:
        if group not in GROUPS:
            parser.error(f"there is no group {group}; there are {', '.join(GROUPS)}")

    rows: list[Row] = []
    failures = 0
    with ExitStack() as servers:
        folder = Path(servers.enter_context(tempfile.TemporaryDirectory()))
        bench = Bench(folder, servers, options.quick)
        for group, bench.case in filters:
            print(f"\n{group}", flush=True)
            try:
                for row in GROUPS[group](bench):
                    print(row, flush=True)
                    rows.append(row)
            except Failure as failure:
                print(f"  FAILED: {failure}", flush=True)
                failures += 1
    met = [row.is_met() for row in rows if row.has_target()]
    print(
        f"\n{sum(met)} of {len(met)} targets met, and {failures} groups failed to run."
    )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
