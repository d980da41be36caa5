"""Runs programs and measures them, in a temporary folder and on a private display."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

BENCH = Path(__file__).resolve().parent.parent
GAMES = BENCH.parent.parent / "games"
BUILD = Path(os.environ["HBLANK_BUILD"]).resolve()
HBLANK = BUILD / "hblank"
TIMINGS = BUILD / "examples" / "timings"

Command = Sequence[str | int | Path]
Variables = dict[str, str]


class Failure(Exception):
    """A program failed, or gave a wrong answer."""


@dataclass
class Run:
    out: str
    err: str
    wall: float
    cpu: float


def figures(line: str) -> dict[str, float]:
    """The numbers in a line such as `frames=300 median_ms=0.2`."""
    pairs = (word.partition("=") for word in line.split())
    return {name: float(value) for name, _, value in pairs if value}


class Bench:
    def __init__(self, folder: Path, servers: ExitStack, quick: bool) -> None:
        self.folder = folder
        self.servers = servers
        self.quick = quick
        self.case = ""

    def wants(self, case: str) -> bool:
        return self.case in case

    @cached_property
    def display(self) -> Variables:
        """Starts an X server, and gives the variables that lead to it."""
        options = "-displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x24"
        server = self.servers.enter_context(self.started(["Xvfb", *options.split()]))
        assert server.stdout
        return {"DISPLAY": f":{server.stdout.readline().strip()}"}

    def environment(self, variables: Variables | None) -> Variables:
        kept = {
            name: text for name, text in os.environ.items() if "DISPLAY" not in name
        }
        home = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR")
        return kept | dict.fromkeys(home, str(self.folder)) | (variables or {})

    @contextmanager
    def started(
        self,
        command: Command,
        variables: Variables | None = None,
        errors: IO[str] | int = subprocess.DEVNULL,
    ) -> Iterator[subprocess.Popen[str]]:
        """A program that runs until the block ends."""
        with subprocess.Popen(
            [str(word) for word in command],
            cwd=self.folder,
            env=self.environment(variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def run(self, command: Command, variables: Variables | None = None) -> Run:
        with tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            with self.started(command, variables, errors) as process:
                assert process.stdout
                out = process.stdout.read()
                _, status, usage = os.wait4(process.pid, 0)
                wall = time.perf_counter() - start
                process.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            err = errors.read()
        if process.returncode != 0:
            raise Failure(f"{' '.join(map(str, command))}\n{(out + err)[:2000]}")
        return Run(out.strip(), err, wall, usage.ru_utime + usage.ru_stime)

    def best(self, command: Command, variables: Variables | None = None) -> Run:
        """The least times of several runs, which are those that were disturbed least."""
        runs = [self.run(command, variables) for _ in range(1 if self.quick else 5)]
        wall, cpu = min(run.wall for run in runs), min(run.cpu for run in runs)
        return Run(runs[0].out, runs[0].err, wall, cpu)

    def peak_megabytes(
        self, command: Command, variables: Variables | None = None
    ) -> float:
        # A child of this process would count this one's memory towards its own peak.
        run = self.run(["/usr/bin/time", "--format", "%M", *command], variables)
        return int(run.err.split()[-1]) / 1024
