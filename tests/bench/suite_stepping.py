"""`ca run` beside Golly's QuickLife and lifelib's tiles, and beside Golly's other algorithms."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import lifelib_peer
from harness import (
    CA,
    WORK,
    Command,
    Measurement,
    against,
    agree,
    header,
    measure,
    measure_in_turns,
    random_field,
    row,
    run,
)

# A B/S rule that is no preset and that nobody tuned for.
UNLISTED = "B357/S1358"
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
LIFELIB_TILE = 28


@dataclass(frozen=True)
class Work:
    title: str
    rule: str
    source: Command
    generations: int
    target: float
    algorithm: str = "QuickLife"
    torus: int = 0

    def file(self) -> Path:
        """The pattern, with the rule in its header: Golly clips it if given a grid later."""
        path = WORK / (re.sub(r"\W+", "-", f"{self.title} {self.rule}") + ".rle")
        run([CA, *self.source, "--rule", self.full_rule(), "-o", path])
        return path

    def full_rule(self) -> str:
        return self.rule + (f":T{self.torus},{self.torus}" if self.torus else "")


TWO_STATE = [
    Work("2048² soup", "B3/S23", random_field(2048), 1000, 6),
    Work("2048² soup", "B36/S23", random_field(2048), 1000, 5),
    Work("2048² soup", "B3678/S34678", random_field(2048), 1000, 5),
    Work("2048² soup", UNLISTED, random_field(2048), 1000, 5),
    Work("2048² soup", "B3/S12345", random_field(2048), 1000, 1),
    Work("2048² soup", "B2-a/S12", random_field(2048), 1000, 1.5),
    Work("2048² torus", "B3/S23", random_field(2048), 1000, 100, torus=2048),
    # lifelib's tiles cannot make a torus of 2048.
    Work("1792² torus", "B3/S23", random_field(1792), 1000, 100, torus=1792),
    Work("16² soup", "B3/S12345", ["convert", "soup"], 10_000, 4),
    Work("Lidka", "B3/S23", ["convert", "lidka"], 30_000, 3),
]
FAMILIES = [
    Work("Star Wars", "345/2/4", random_field(1024), 200, 50, "Generations"),
    Work("Brian's Brain", "/2/3", random_field(1024), 200, 50, "Generations"),
    Work("Bosco's rule", BOSCO, random_field(1024), 200, 5, "Larger than Life"),
]


def ours(file: Path, generations: int, threads: int = 1) -> Command:
    return [CA, "run", file, "-g", generations, "--threads", threads, "--json"]


def golly(work: Work, file: Path, *options: str | Path) -> Command:
    steps = ["-m", str(work.generations), "-i", str(work.generations)]
    return ["bgolly", "-a", work.algorithm, *steps, *options, file]


def population(measurement: Measurement) -> int:
    last = measurement.output.splitlines()[-1]
    if last.startswith("{"):
        return int(json.loads(last)["population"])
    return int(
        re.findall(r"^(?:[\d,]+: )?([\d,]+)$", measurement.output, re.M)[-1].replace(",", "")
    )


def catagolue(rule: str) -> str:
    return rule.replace("/", "").lower()


def compare(work: Work, tiles: Path | None = None) -> None:
    """Each program counts the result. Then `ca` and Golly also write it as RLE."""
    file, result = work.file(), WORK / "result.rle"
    counting = [ours(file, work.generations), golly(work, file)]
    if tiles and work.torus % LIFELIB_TILE == 0:
        counting.append([tiles, catagolue(work.rule), work.generations, file, work.torus])
    writing: list[Command] = [[*counting[0], "-o", result], golly(work, file, "-o", result)]
    mine_writing, theirs_writing, mine, theirs, *lifelib = measure_in_turns(*writing, *counting)
    agree(work.title, *map(population, [mine, theirs, *lifelib]))
    cells = [
        f"{work.title}, {work.rule}, {work.generations:,} generations",
        f"{mine.seconds:.3f}",
        f"{theirs.seconds:.3f}",
        against(theirs.seconds / mine.seconds, work.target),
        f"{mine_writing.seconds:.3f} / {mine_writing.peak_mb:.0f}",
        f"{theirs_writing.seconds / mine_writing.seconds:.1f}x",
    ]
    beside = (f"{it.seconds:.3f}, {against(it.seconds / mine.seconds, 1)}" for it in lifelib)
    row(*cells, "".join(beside))


def main() -> None:
    rules = list(dict.fromkeys(catagolue(work.rule) for work in TWO_STATE))
    tiles = lifelib_peer.build(Path(__file__).with_name("lifelib_tiles.cpp"), rules)
    writing = ["ca writing (s / MB)", "Ratio, both writing"]
    header("Work", "ca (s)", "Golly (s)", "Ratio", *writing, "lifelib (s), ratio")
    for work in TWO_STATE:
        compare(work, tiles)
    for work in FAMILIES:
        compare(work)

    header("Work", "Loading (s)", "One thread (s)", "Two (s)", "Ratio", "Ratio without loading")
    for side in (2048, 4096):
        file = Work(f"{side}² soup", "B3/S23", random_field(side), 1000, 1.6).file()
        commands = [ours(file, 0), ours(file, 1000), ours(file, 1000, threads=2)]
        loading, one, two = measure_in_turns(*commands)
        agree("threads", one.output, two.output)
        stepping = (one.seconds - loading.seconds) / (two.seconds - loading.seconds)
        ratios = [against(one.seconds / two.seconds, 1.7, digits=2), against(stepping, 1.6)]
        row(f"{side}² soup, B3/S23", *(f"{it.seconds:.3f}" for it in (loading, one, two)), *ratios)

    header("Start-up", "Milliseconds (target 10)")
    for arguments in (["glider"], ["--rule", "B3/S12345", "soup.rle"], ["--rule", "tlife", "soup"]):
        seconds = measure([CA, "run", *arguments]).seconds
        row(f"`ca run {' '.join(arguments)}`", f"{1000 * seconds:.1f}")
