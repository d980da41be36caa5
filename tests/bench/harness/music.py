"""Rendering against openmpt123, and playing into a private PulseAudio server."""

import os
import struct
import time
import wave
from array import array
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from bench import GAMES, HBLANK, Bench, Failure
from files import write
from report import Row, speedup

OPENMPT = (
    "openmpt123 --quiet --batch --force --subsong 0 --filter 2 --no-float --dither 0"
)


def jukebox(folder: Path, song: bytes) -> Path:
    write(folder / "song", song)
    write(folder / "game.toml", 'title = "Jukebox"\n[music]\nsong = "song"\n')
    write(folder / "main.hb", 'on setup { play_music("song") }\n')
    return folder


def against_openmpt(bench: Bench) -> Iterator[Row]:
    """Each side writes the whole song as 16-bit WAV at 48 kHz, with linear interpolation."""
    shared = os.environ.get("HBLANK_SHARED")
    songs = (
        Path(shared, "samples/xm/songs").resolve() if shared else GAMES / "tidal-rush"
    )
    for song in sorted(songs.rglob("*.xm")):
        if not bench.wants(song.name):
            continue
        theirs = bench.best([*OPENMPT.split(), "--output", "theirs.wav", song])
        frames = (bench.folder / "theirs.wav").stat().st_size // (800 * 4)
        game = jukebox(bench.folder / "jukebox", song.read_bytes())
        options = ["--headless", "--frames", str(frames), "--audio-out", "ours.wav"]
        ours = bench.best([HBLANK, game, *options])
        yield speedup(song.name, ours.cpu, "openmpt123", theirs.cpu, 2)


def sound_card(bench: Bench) -> Iterator[Row]:
    """Plays a wave that is never near zero, so that each gap shows in what the server hears."""
    seconds, socket = 10 if bench.quick else 60, bench.folder / "server.socket"
    with wave.open(str(bench.folder / "saw.wav"), "wb") as saw:
        saw.setparams((1, 2, 48000, 0, "NONE", ""))
        saw.writeframes(struct.pack("<200h", *range(4000, 8000, 20)))
    game = jukebox(bench.folder / "saw", (bench.folder / "saw.wav").read_bytes())
    write(
        bench.folder / "alsa.conf",
        f'pcm.!default {{ type pulse server "unix:{socket}" }}\n',
    )
    variables = bench.display | {"ALSA_CONFIG_PATH": str(bench.folder / "alsa.conf")}
    server = [
        *[
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
        ],
        "--load=module-null-sink rate=48000 format=s16le norewinds=1",
        f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
    ]

    def listen(seconds: int) -> list[tuple[bool, int]]:
        """Runs of sound and of silence, each with its length in samples."""
        time.sleep(1)
        options = "--device=null.monitor --rate=48000 --channels=1 --format=s16le --latency-msec=50"
        heard = bench.folder / "heard.raw"
        with bench.started(
            ["parec", f"--server=unix:{socket}", *options.split(), heard]
        ):
            time.sleep(seconds)
        samples = array("h", heard.read_bytes())
        runs = [
            (on, len(list(run)))
            for on, run in groupby(samples, lambda level: level > 2000)
        ]
        if not any(on for on, _ in runs):
            raise Failure("the server heard nothing")
        return runs

    with bench.started([HBLANK, game, "--renderer", "cpu", "--scale", 1], variables):
        with bench.started(server):
            time.sleep(3)
            gaps = [length for on, length in listen(seconds) if not on]
        yield Row(
            f"gaps in {seconds} s",
            len(gaps),
            "",
            f"{sum(gaps) / 48:.0f} ms in all",
            most=0,
        )
        with bench.started(server):
            on, length = listen(4)[0]
        yield Row(
            "a restarted server plays within", 1 + (0 if on else length / 48000), "s"
        )
