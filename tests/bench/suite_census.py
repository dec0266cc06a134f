"""Soups per second, beside apgsearch.

No registry holds apgsearch, and it is compiled for one rule at a time. APGSEARCH names a folder
with a program for each rule, called as on Catagolue (`b3s23`). Given `SEED FIRST END`, it passes
each of those soups to `SoupSearcher::censusSoup`, and prints `= APGCODE COUNT` for each object.
Build it without apgsearch's network code, which uploads. CA_RELEASED may name an earlier `ca`.
"""

import json
import os
from pathlib import Path

from harness import CA, Command, Measurement, against, agree, header, measure_in_turns, row

SEED = "reference_"
# The title, the rule, its name on Catagolue if apgsearch is to run it, the number of soups, and the
# targets over apgsearch and over version 0.1.0.
CENSUSES: list[tuple[str, str, str | None, int, tuple[float | None, float | None]]] = [
    ("Life", "B3/S23", "b3s23", 50_000, (3, 2.3)),
    ("B38/S23", "B38/S23", "b38s23", 30_000, (3, 1.5)),
    ("B3/S23/3 (Generations)", "B3/S23/3", "g3b3s23", 10_000, (2, 8)),
    ("Day & Night", "B3678/S34678", None, 50_000, (None, None)),
    # apgsearch takes over half a minute for some of its replicators.
    ("HighLife", "B36/S23", None, 5000, (None, None)),
    ("Maze on a 64x64 torus", "B3/S12345:T64,64", None, 500, (None, 3)),
]


def census(program: Path | str, rule: str, soups: int, threads: int = 1) -> Command:
    search = ["--rule", rule, "--seed", SEED, "--soups", str(soups)]
    return [program, "census", *search, "--threads", threads, "--json"]


def apgsearch(name: str | None, soups: int) -> Command | None:
    folder = os.environ.get("APGSEARCH")
    program = Path(folder, name) if folder and name else None
    return [program, SEED, 0, soups] if program and program.exists() else None


def blocks(peer: Measurement) -> int:
    counts = (line.split() for line in peer.output.splitlines() if line.startswith("= "))
    return next(int(count) for _, code, count in counts if code == "xs4_33")


def ratio(ours: Measurement, peer: Measurement | None, target: float | None) -> str:
    if not peer:
        return ""
    speed = peer.seconds / ours.seconds
    return against(speed, target) if target else f"{speed:.1f}x"


def compare(
    title: str, rule: str, name: str | None, soups: int, targets: tuple[float | None, ...]
) -> None:
    released = os.environ.get("CA_RELEASED")
    peers = [apgsearch(name, soups), census(released, rule, soups) if released else None]
    ours, *others = measure_in_turns(census(CA, rule, soups), *filter(None, peers), seconds=4)
    theirs = [others.pop(0) if peer else None for peer in peers]
    tally = json.loads(ours.output)
    if theirs[0]:
        # apgsearch miscounts a few soups, and counts the ash beside growth. See docs/census.md.
        share = tally["objects"]["xs4_33"] / blocks(theirs[0])
        agree(f"the blocks of {title}", round(share, 1), 1)
    ratios = [ratio(ours, peer, target) for peer, target in zip(theirs, targets, strict=True)]
    rate = f"{soups / ours.seconds:,.0f}"
    row(title, f"{soups:,}", tally["unsettled"], rate, f"{ours.peak_mb:.0f}", *ratios)


def main() -> None:
    for variable in ("APGSEARCH", "CA_RELEASED"):
        if variable not in os.environ:
            print(f"\n{variable} is not set, so its column is left empty")
    columns = ["Soups", "Unsettled", "Soups a second", "Peak MB", "Over apgsearch", "Over 0.1.0"]
    header("Census, one thread", *columns)
    for each in CENSUSES:
        compare(*each)

    one, two = measure_in_turns(*(census(CA, "B3/S23", 50_000, threads) for threads in (1, 2)))
    agree("one thread and two", one.output, two.output)
    print(f"\nLife on two threads: {one.seconds / two.seconds:.1f}x")
