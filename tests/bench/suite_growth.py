"""Whether time and memory grow no faster than the job: each at a usual size and at ten times it."""

import math
from collections.abc import Callable
from pathlib import Path

from harness import CA, WORK, Command, header, measure, random_field, row, run

# Leaves room for noise, and for tables that no longer fit the cache.
MOST_GROWTH = 15


def field(times: int, extension: str = "rle") -> Path:
    side, file = round(1024 * math.sqrt(times)), WORK / f"growth-{times}.{extension}"
    run([CA, *random_field(side), "-o", file])
    return file


def listing(name: str, lines: list[str]) -> Path:
    file = WORK / f"growth-{name}-{len(lines)}.txt"
    file.write_text("\n".join(lines) + "\n")
    return file


def scattered_blocks(times: int) -> Path:
    """A thousand blocks for each time, a billion cells apart."""
    corners = [(10**9 * (index % 100), 10**9 * (index // 100)) for index in range(1000 * times)]
    cells = [f"{x + dx} {y + dy}" for x, y in corners for dx in (0, 1) for dy in (0, 1)]
    return listing("blocks", ["#Life 1.06", *cells])


def objects(times: int) -> Path:
    return listing("objects", ["xq4_153", "xp15_4r4z4r4", "xs7_2596", "xq4_6frc"] * 250 * times)


JOBS: dict[str, Callable[[int], Command]] = {
    "Run a 1024² soup for 1000 generations": lambda n: ["run", field(n), "-g", 1000, "--json"],
    "Run 1000 far-apart blocks": lambda n: ["run", scattered_blocks(n), "-g", 10**6, "--json"],
    "Convert a 1024² soup to macrocell": lambda n: ["convert", field(n), "-f", "mc"],
    "Convert it from macrocell": lambda n: ["convert", field(n, "mc"), "-f", "rle"],
    "Convert it from plaintext": lambda n: ["convert", field(n, "cells"), "-f", "rle"],
    "Classify 1000 objects": lambda n: ["classify", objects(n), "--json"],
    "Classify 1000 far-apart blocks": lambda n: ["classify", scattered_blocks(n), "--json"],
    "Census 2000 soups": lambda n: ["census", "--soups", 2000 * n, "--seed", "bench", "--json"],
    "Render 50 frames": lambda n: ["render", field(1), "-g", 50 * n, "-o", WORK / "growth.gif"],
}


def main() -> None:
    header("Job", "Usual (s / MB)", "Ten times (s / MB)", "Time", "Memory")
    for title, job in JOBS.items():
        usual, large = (measure([CA, *job(times), "--threads", 1]) for times in (1, 10))
        costs = [f"{each.seconds:.3f} / {each.peak_mb:.0f}" for each in (usual, large)]
        ratios = (large.seconds / usual.seconds, large.peak_mb / usual.peak_mb)
        row(title, *costs, *(f"{it:.1f}x" + " (MISSES)" * (it > MOST_GROWTH) for it in ratios))
