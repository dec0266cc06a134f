"""What every benchmark suite shares: timing whole processes, and printing tables."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

ROOT = Path(__file__).resolve().parents[2]
CA = Path(os.environ.get("CA", ROOT / "target/release/ca"))
# Peers are built once and kept here, with the generated inputs.
WORK = Path(os.environ.get("CA_BENCH_DIR", ROOT / "target/bench"))
GOLLY_PATTERNS = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))

Command = Sequence[str | Path | int]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mb: float
    output: str


def run(command: Command, cwd: Path | None = None) -> str:
    """Runs a command that must succeed, and returns what it printed."""
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def random_field(side: int, seed: str = "bench") -> Command:
    """The arguments with which `ca` makes a square field that is half alive."""
    return ["soup", "--size", f"{side}x{side}", "--density", "0.5", "--seed", seed]


def measure_once(command: Command, exit_codes: Sequence[int]) -> Measurement:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as peak:
        # A child of Python starts with Python's own peak, so GNU time stands between them.
        timed = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *words]
        start = perf_counter()
        status = subprocess.run(timed, stdout=output, stderr=subprocess.DEVNULL).returncode
        seconds = perf_counter() - start
        if status not in exit_codes:
            sys.exit(f"exit {status}: {' '.join(words)}")
        output.seek(0)
        return Measurement(seconds, int(peak.read()) / 1024, output.read())


def measure(command: Command, exit_codes: Sequence[int] = (0,)) -> Measurement:
    """The median of seven runs, or of as many as start within a second and a half."""
    runs: list[Measurement] = []
    while len(runs) < 7 and sum(each.seconds for each in runs) < 1.5:
        runs.append(measure_once(command, exit_codes))
    seconds = statistics.median(each.seconds for each in runs)
    return Measurement(seconds, max(each.peak_mb for each in runs), runs[0].output)


def measure_in_turns(
    *commands: Command, seconds: float = 3, exit_codes: Sequence[int] = (0,)
) -> list[Measurement]:
    """The best of nine runs each, or of as many as start within so many seconds.

    Taking turns lets a slow spell on a shared machine fall on all the commands alike.
    """
    runs: list[list[Measurement]] = [[] for _ in commands]
    for _ in range(9):
        for command, done in zip(commands, runs, strict=True):
            if sum(each.seconds for each in done) < seconds:
                done.append(measure_once(command, exit_codes))
    return [min(done, key=lambda each: each.seconds) for done in runs]


def agree(what: str, *results: object) -> None:
    """Stops the benchmark unless every program gave the same result."""
    if any(result != results[0] for result in results):
        sys.exit(f"{what}: the programs disagree: {results}")


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def against(ratio: float, target: float, digits: int = 1) -> str:
    """A speed ratio beside its target."""
    return f"{ratio:.{digits}f}x ({'target' if ratio >= target else 'MISSES'} {target:g}x)"
