"""Today's `ca` beside version 0.1.0, which is built from its commit unless CA_RELEASED names it."""

import os
import shutil
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter

from harness import CA, ROOT, WORK, Command, against, header, measure_in_turns, row, run
from suite_growth import JOBS
from suite_hashlife import HEADLINE, OTHERS, macrocell
from suite_stepping import TWO_STATE

COMMIT = "1151ee7"
NO_SLOWER = 0.95

STEPPING_TARGETS = {
    ("2048² soup", "B3/S23"): 1.6,
    ("2048² soup", "B36/S23"): 1.5,
    ("2048² soup", "B3678/S34678"): 1.5,
    ("2048² soup", "B357/S1358"): 1.5,
    ("2048² soup", "B2-a/S12"): 1.5,
    ("16² soup", "B3/S12345"): 1.5,
    ("Lidka", "B3/S23"): 2,
}
OTHER_WORK: list[Command] = [
    ["classify", "lidka"],
    ["sweep", "r-pentomino", "--json"],
    ["rule", "life"],
    ["enumerate", "--cells", 16],
    ["search", "--size", "6x6", "--period", 4],
]


def clean_build(commit: str) -> tuple[Path, float]:
    """The program of a commit, and the seconds that it takes to build from nothing."""
    folder = WORK / f"build-{commit}"
    shutil.rmtree(folder, ignore_errors=True)
    run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder])
    run(["git", "checkout", "--quiet", commit], cwd=folder)
    run(["cargo", "fetch", "--quiet"], cwd=folder)
    start = perf_counter()
    run(["cargo", "build", "--release", "--quiet"], cwd=folder)
    return folder / "target/release/ca", perf_counter() - start


def released_program() -> Path:
    if given := os.environ.get("CA_RELEASED"):
        return Path(given)
    (program, then), (_, now) = clean_build(COMMIT), clean_build("HEAD")
    print(f"\nA clean build: {now:.0f} s, {then:.0f} s for 0.1.0, {against(then / now, 1.67, 2)}")
    return program


def main() -> None:
    released = released_program()

    def compare(title: str, arguments: Command, target: float = NO_SLOWER) -> float:
        commands = ([program, *arguments, "--threads", 1] for program in (CA, released))
        now, then = measure_in_turns(*commands, seconds=1.5)
        ratio = then.seconds / now.seconds
        row(title, f"{now.seconds:.4f}", f"{then.seconds:.4f}", against(ratio, target, 2))
        return ratio

    header("Work", "Now (s)", "0.1.0 (s)", "Speed")
    for work in TWO_STATE:
        target = STEPPING_TARGETS.get((work.title, work.rule), NO_SLOWER)
        arguments: Command = ["run", work.file(), "-g", work.generations, "--json"]
        compare(f"{work.title}, {work.rule}", arguments, target)
    compare("`ca run glider`", ["run", "glider"], 2)
    for title, job in JOBS.items():
        compare(title, job(1))
    for arguments in OTHER_WORK:
        compare(f"`ca {' '.join(map(str, arguments))}`", arguments)
    ratios = [
        compare(name, ["run", macrocell(name), "-g", f"2^{log}", "--json"])
        for name, log in HEADLINE + OTHERS
    ]
    print(f"\nHashLife, geometric mean: {against(geometric_mean(ratios), 1.3, 2)}")
