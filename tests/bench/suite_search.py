"""`ca enumerate` against its targets, and `ca search` beside rlifesrc on the same problems."""

import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from harness import CA, WORK, Command, against, agree, header, measure, row, run

RLIFESRC = WORK / "rlifesrc/bin/rlifesrc"
# Either program is stopped after this long, and the row then gives a bound.
LIMIT_SECONDS = 20

A019473 = [
    0,
    0,
    0,
    2,
    1,
    5,
    4,
    9,
    10,
    25,
    46,
    121,
    240,
    619,
    1353,
    3286,
    7773,
    19044,
    45759,
    112243,
]
A056613 = [0, 0, 0, 0, 0, 0, 0, 1, 1, 7, 16, 55, 110, 279, 620, 1645, 4067, 10843]
A055397 = [0, 4, 6, 8, 16, 18, 28, 36, 43, 54]
A056614 = [0, 0, 1, 0, 0, 3, 0, 1, 1, 1]


@dataclass(frozen=True)
class Problem:
    """A box that holds generations 0 to the period, as `ca search` defines it."""

    width: int
    height: int
    period: int
    dx: int = 0
    dy: int = 0
    rule: str = "B3/S23"

    def __str__(self) -> str:
        moved = f", ({self.dx}, {self.dy})" if self.dx or self.dy else ""
        return f"{self.rule}, {self.width}x{self.height}, period {self.period}{moved}"


PROBLEMS = [
    # Ships that move across a thin box.
    Problem(16, 6, 3, dy=1),
    Problem(64, 9, 3, dy=1),
    Problem(16, 6, 4, dy=1),
    Problem(20, 7, 4, dy=1),
    # Ships that move along it.
    Problem(8, 24, 3, dy=1),
    Problem(7, 20, 4, dy=1),
    Problem(7, 20, 5, dy=2),
    Problem(10, 30, 2, dy=1),
    # Oscillators.
    Problem(6, 6, 3),
    Problem(6, 6, 4),
    Problem(12, 5, 3),
    Problem(10, 10, 3),
    Problem(20, 4, 5),
    # Other rules.
    Problem(8, 16, 3, dy=1, rule="B36/S23"),
    Problem(7, 7, 3, rule="B3/S12345"),
    Problem(7, 7, 4, dx=1, dy=1, rule="B3/S2-i34q"),
]


def time_runs(commands: list[Command], launch: float) -> tuple[float, bool | None]:
    """Runs searches until one finds something: their time, and None if that ran out."""
    start = perf_counter()
    for number, command in enumerate(commands):
        # A search that is split over several processes is charged for starting only one.
        start += launch if number else 0
        left = LIMIT_SECONDS - (perf_counter() - start)
        try:
            done = subprocess.run(
                [str(word) for word in command], check=False, capture_output=True, timeout=left
            )
        except subprocess.TimeoutExpired:
            return LIMIT_SECONDS, None
        if done.returncode not in (0, 1):
            sys.exit(f"exit {done.returncode}: {command}")
        if done.returncode == 0:
            return perf_counter() - start, True
    return perf_counter() - start, False


def time_search(commands: list[Command], launch: float = 0) -> tuple[float, bool | None]:
    """The median of five attempts, or of as many as start within a second."""
    runs: list[tuple[float, bool | None]] = []
    while len(runs) < 5 and sum(seconds for seconds, _ in runs) < 1:
        runs.append(time_runs(commands, launch))
    return statistics.median(seconds for seconds, _ in runs), runs[0][1]


def rlifesrc_commands(problem: Problem, folder: Path) -> list[Command]:
    """The same problem for rlifesrc.

    Its box holds one generation fewer, so a ship may leave it at the last. Along a long box that
    makes no difference to speak of. Across a thin one it is like another row, so the cells that
    would leave are declared dead. Known cells turn off its rule that the first column is not
    empty, which is restored by trying each cell of that column as the first to live, in its own
    order.
    """
    width, height, period = problem.width, problem.height, problem.period
    if problem.dy == 0 or width < height:
        return [[RLIFESRC, width, height, period, problem.dx, problem.dy, "-r", problem.rule]]
    cells = [(x, y, t) for x in range(width) for y in range(height) for t in range(period)]
    dead = [(x, y, t) for x, y, t in cells if t == 0 and (x < problem.dx or y < problem.dy)]
    commands: list[Command] = []
    for first in [cell for cell in cells if cell[0] == 0 and cell not in dead]:
        known = [{"coord": cell, "state": 0} for cell in dead] + [{"coord": first, "state": 1}]
        config = {"width": width, "height": height, "period": period, "known_cells": known}
        config |= {"dx": problem.dx, "dy": problem.dy, "rule_string": problem.rule}
        path = folder / f"{len(commands)}.json"
        path.write_text(json.dumps(config | {"new_state": "ChooseAlive"}))
        commands.append([RLIFESRC, "-C", path])
        dead.append(first)
    return commands


def compare_searches(problems: list[Problem]) -> None:
    if not RLIFESRC.exists():
        install = ["cargo", "install", "rlifesrc", "--version", "0.6.1", "--no-default-features"]
        run([*install, "--root", WORK / "rlifesrc"])
    launch, _ = time_search([[RLIFESRC, 1, 1]])
    header("Search", "Answer", "rlifesrc", "ca, one thread", "Ratio", "ca, two threads", "Ratio")
    ratios: dict[int, list[float]] = {1: [], 2: []}
    for problem in problems:
        with tempfile.TemporaryDirectory() as folder:
            theirs, their_answer = time_search(rlifesrc_commands(problem, Path(folder)), launch)
        search: Command = [
            CA,
            "search",
            "-r",
            problem.rule,
            "--size",
            f"{problem.width}x{problem.height}",
        ]
        search = [*search, "--period", problem.period, "--dx", problem.dx, "--dy", problem.dy]
        answers, cells = [their_answer], [seconds_text(theirs, their_answer)]
        for threads, each in ratios.items():
            ours, answer = time_search([[*search, "--threads", threads]])
            answers.append(answer)
            each.append(theirs / ours)
            cells += [seconds_text(ours, answer), f"{each[-1]:.2f}x"]
        given = [answer for answer in answers if answer is not None]
        agree(str(problem), *given)
        row(problem, ("found" if given[0] else "none") if given else "unknown", *cells)
    one, two = (against(statistics.geometric_mean(each), 1) for each in ratios.values())
    row("Geometric mean", "", "", "", one, "", two)


def seconds_text(seconds: float, answer: bool | None) -> str:
    return f"over {seconds} s" if answer is None else f"{seconds:.3f} s"


def enumerations() -> None:
    header("Enumeration, two threads", "Time", "Target")
    for cells, flags, counts, target in [
        (16, [], A019473, 10),
        (18, ["--pseudo"], A056613, None),
        (20, [], A019473, 600),
    ]:
        result = measure([CA, "enumerate", "--cells", cells, *flags, "--threads", 2, "--json"])
        name = f"Life to {cells} cells{', pseudo' if flags else ''}"
        agree(
            name, [json.loads(line)["count"] for line in result.output.splitlines()], counts[:cells]
        )
        verdict = (
            f"{'within' if result.seconds <= target else 'MISSES'} {target} s" if target else ""
        )
        row(name, f"{result.seconds:.2f} s", verdict)


def sequences() -> None:
    header("Proof by search, two threads", "Result", "Time")
    search: Command = [CA, "search", "--threads", 2, "--json"]
    for side in (8, 9, 10):
        result = measure([*search, "--size", f"{side}x{side}", "--period", 1, "--densest"])
        population = json.loads(result.output)["population"]
        agree(f"A055397({side})", population, A055397[side - 1])
        row(
            f"Densest still life in {side}x{side}", f"{population} cells", f"{result.seconds:.2f} s"
        )

    cells = 10
    result = measure(
        [*search, "--size", "7x7", "--period", 2, "--max-population", cells, "--all", "--strict"]
    )
    populations = [json.loads(line)["population"] for line in result.output.splitlines()]
    counts = [populations.count(population) for population in range(1, cells + 1)]
    agree("A056614", counts, A056614[:cells])
    row(
        f"Period 2 to {cells} cells in 7x7",
        f"{len(populations)} oscillators",
        f"{result.seconds:.2f} s",
    )


def main() -> None:
    enumerations()
    sequences()
    compare_searches(PROBLEMS)


if __name__ == "__main__":
    main()
