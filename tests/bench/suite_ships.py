"""`ca search --width` beside qfind, whose program the variable QFIND names."""

import json
import os
import statistics
from dataclasses import dataclass

from harness import CA, Command, against, agree, header, measure_in_turns, row

QFIND = os.environ.get("QFIND")


@dataclass(frozen=True)
class Rung:
    rule: str
    shift: int
    period: int
    columns: int
    symmetry: str
    exists: bool

    def __str__(self) -> str:
        return f"{self.rule}, {self.speed}, {self.columns} columns, {self.symmetry}"

    @property
    def speed(self) -> str:
        return f"{self.shift if self.shift > 1 else ''}c/{self.period}"

    def ours(self, threads: int) -> Command:
        symmetry = "C1" if self.symmetry == "asymmetric" else "flip-x"
        motion: Command = ["--period", self.period, "--dy", self.shift]
        shape: Command = ["--width", self.columns, "--symmetry", symmetry]
        return [CA, "search", "--rule", self.rule, *motion, *shape, "--threads", threads, "--json"]

    def theirs(self, program: str) -> Command:
        width = self.columns if self.symmetry == "asymmetric" else (self.columns + 1) // 2
        question: Command = ["-r", self.rule, "-v", self.speed, "-w", width, "-s", self.symmetry]
        return [program, "-t", 1, "-f", 1, "--dump-mode", "disabled", *question]


LADDER = [
    Rung("B3/S23", 1, 3, 10, "asymmetric", False),
    Rung("B3/S23", 1, 4, 16, "even", True),
    Rung("B3/S23", 2, 5, 15, "odd", True),
    Rung("B3/S23", 2, 5, 9, "asymmetric", False),
    Rung("B3/S23", 1, 5, 16, "even", False),
    Rung("B3/S23", 1, 6, 12, "even", False),
    Rung("B3/S23", 1, 7, 7, "asymmetric", False),
    Rung("B3/S23", 1, 10, 10, "even", True),
    Rung("B36/S125", 1, 4, 8, "asymmetric", True),
    Rung("B2n3/S23-q", 1, 4, 16, "even", True),
]


def main() -> None:
    if QFIND is None:
        print("qfind is left out: set QFIND to its path")
    header("Search", "Result", "ca, s", "MB", "Two threads", "qfind, s", "MB", "Ratio")
    ratios, gains, peak = [], [], 0.0
    for rung in LADDER:
        commands = [rung.ours(1), rung.ours(2), *([rung.theirs(QFIND)] if QFIND else [])]
        one, two, *peers = measure_in_turns(*commands, exit_codes=(0, 1))
        found = ["0 spaceships found" not in peer.output for peer in peers]
        agree(str(rung), rung.exists, bool(one.output), *found)
        agree(str(rung), one.output, two.output)
        result = f"{json.loads(one.output)['population']} cells" if one.output else "none"
        gains.append(one.seconds / two.seconds)
        peak = max(peak, one.peak_mb)
        cells = [f"{one.seconds:.2f}", f"{one.peak_mb:.0f}", f"{gains[-1]:.2f}x"]
        for peer in peers:
            ratios.append(peer.seconds / one.seconds)
            cells += [f"{peer.seconds:.2f}", f"{peer.peak_mb:.0f}", f"{ratios[-1]:.1f}x"]
        row(rung, result, *cells)
    print(f"\nTwo threads, geometric mean: {against(statistics.geometric_mean(gains), 1.8, 2)}")
    print(f"Peak: {peak:.0f} MB ({'target' if peak < 256 else 'MISSES'} 256 MB)")
    if ratios:
        print(f"Over qfind, geometric mean: {against(statistics.geometric_mean(ratios), 2)}")
        print(f"Over qfind, least: {against(min(ratios), 0.8)}")
