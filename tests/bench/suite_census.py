"""Soups per second, against apgsearch's baseline.

No registry holds apgsearch. It was measured at 5,000 soups of Life in the time that QuickLife takes
for 1000 generations of a 2048x2048 field at 50%, so that time gives its rate on this machine.
"""

import json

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

SOUPS_PER_QUICKLIFE_RUN = 5000
MEMORY_LIMIT_MB = 100


def apgsearch_rate() -> float:
    WORK.mkdir(parents=True, exist_ok=True)
    field = WORK / "census-field.rle"
    run([CA, *random_field(2048), "-o", field])
    [quicklife] = measure_in_turns(["bgolly", "-q", "-q", "-m", 1000, "-i", 1000, field])
    return SOUPS_PER_QUICKLIFE_RUN / quicklife.seconds


def command(rule: str, soups: int, threads: int = 1, symmetry: str = "C1") -> Command:
    search = ["--rule", rule, "--symmetry", symmetry, "--seed", "reference_", "--soups", str(soups)]
    return [CA, "census", *search, "--threads", threads, "--json"]


def census(rule: str, soups: int, threads: int = 1, symmetry: str = "C1") -> Measurement:
    # Status 3 is a rule that was found to explode.
    return measure(command(rule, soups, threads, symmetry), exit_codes=(0, 3))


def report(title: str, result: Measurement, verdict: str = "") -> None:
    tally = json.loads(result.output)
    figures = [f"{tally['soups']:,}", f"{tally['unsettled']:,}", f"{result.seconds:.2f}"]
    row(
        title, *figures, f"{tally['soups'] / result.seconds:,.0f}", f"{result.peak_mb:.0f}", verdict
    )


def main() -> None:
    baseline = apgsearch_rate()
    print(f"\napgsearch's baseline: {baseline:,.0f} soups a second on one core")
    header("Census", "Soups", "Unsettled", "Seconds", "Soups a second", "Peak MB", "Ratio")

    soups = 100_000
    one, two = measure_in_turns(*(command("B3/S23", soups, n) for n in (1, 2)), seconds=20)
    agree("one thread and two", one.output, two.output)
    report("Life", one, "apgsearch: " + against(soups / one.seconds / baseline, 1.5))
    report("Life, two threads", two, "one thread: " + against(one.seconds / two.seconds, 1.8))

    soups = 20_000
    highlife = census("B36/S23", soups)
    ratio = soups / highlife.seconds / baseline
    report("HighLife", highlife, "apgsearch on Life: " + against(ratio, 0.4))

    report("Life, D8_1", census("B3/S23", 5000, symmetry="D8_1"))
    report("Day & Night", census("B3678/S34678", 20_000))
    report("Maze, until it is seen to explode", census("B3/S12345", 1_000_000))
    report("Maze on a 64x64 torus", census("B3/S12345:T64,64", 500))

    long = census("B3/S23", 1_000_000, threads=2)
    verdict = "under" if long.peak_mb < MEMORY_LIMIT_MB else "MISSES"
    report("Life, two threads, a long run", long, f"{verdict} {MEMORY_LIMIT_MB} MB")
