"""One line of the report: a figure, its target, and what it was worked out from."""

import math
from dataclasses import dataclass


@dataclass
class Row:
    name: str
    figure: float
    unit: str
    detail: str = ""
    least: float = -math.inf
    most: float = math.inf

    def has_target(self) -> bool:
        return math.isfinite(self.least) or math.isfinite(self.most)

    def is_met(self) -> bool:
        return self.least <= self.figure <= self.most

    def __str__(self) -> str:
        target = ""
        if self.has_target():
            bound = (
                f">= {self.least:g}"
                if math.isfinite(self.least)
                else f"<= {self.most:g}"
            )
            target = f"{'met ' if self.is_met() else 'MISS'} {bound}"
        places = 0 if self.figure >= 1000 else 2
        figure = f"{self.figure:9,.{places}f} {self.unit:6}"
        return f"  {self.name:34}{figure} {target:14} {self.detail}".rstrip()


def milliseconds(seconds: float) -> str:
    return (
        f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 3}f} ms"
    )


def speedup(name: str, ours: float, peer: str, theirs: float, least: float) -> Row:
    """How many times as fast hblank is, from two times in seconds."""
    detail = f"hblank {milliseconds(ours)}, {peer} {milliseconds(theirs)}"
    return Row(name, theirs / ours, "x", detail, least=least)
