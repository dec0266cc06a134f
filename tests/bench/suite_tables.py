"""Rule tables beside Golly's RuleLoader, and what markings cost."""

import json
import re
from statistics import geometric_mean

from harness import (
    CA,
    GOLLY_PATTERNS,
    WORK,
    Command,
    against,
    agree,
    header,
    measure_in_turns,
    random_field,
    row,
    run,
)

RULES = GOLLY_PATTERNS.parent / "Rules"
GOLLY = ["bgolly", "-a", "RuleLoader", "-s", f"{RULES}/", "-M", "4000"]
ROWS = [
    ("WireWorld/primes.mc", 20),
    ("Loops/Evoloop-finite.rle", 14),
    ("Self-Rep/Devore/Devore-rep.rle", 24),
    ("Turmites/LangtonsAnt_LLRR.rle", 20),
    ("Other-Rules/HPP-demo.rle", 9),
    ("Loops/SDSR-Loop.rle", 14),
    ("Margolus/CrittersCircle.rle", 12),
]


def tables() -> None:
    header("Pattern", "Generations", "ca (s / MB)", "Golly (s / MB)", "Ratio", "Memory")
    ratios = []
    for name, power in ROWS:
        file, steps = GOLLY_PATTERNS / name, f"2^{power}"
        ours, golly = measure_in_turns(
            [CA, "run", file, "--rule-dir", RULES, "-g", steps, "--threads", 1, "--json"],
            [*GOLLY, "-m", steps, "-i", steps, file],
            seconds=2,
        )
        theirs = re.findall(r": ([\d,]+)$", golly.output, re.M)[-1].replace(",", "")
        agree(name, int(json.loads(ours.output)["population"]), int(theirs))
        ratios.append(golly.seconds / ours.seconds)
        sizes = (f"{it.seconds:.2f} / {it.peak_mb:.0f}" for it in (ours, golly))
        row(name, steps, *sizes, against(ratios[-1], 1.5), against(golly.peak_mb / ours.peak_mb, 1))
    print(f"\nGeometric mean: {against(geometric_mean(ratios), 8)}")


def markings() -> None:
    header("2048² soup, 1,000 generations", "Seconds", "Three times Life, over this")
    file = WORK / "markings.rle"
    run([CA, *random_field(2048), "-o", file])
    rules = ["Life", "LifeHistory", "LifeSuper"]
    options = ["--markings", "-g", "1000", "--threads", "1", "--json"]
    commands: list[Command] = [[CA, "run", file, "--rule", rule, *options] for rule in rules]
    results = measure_in_turns(*commands)
    agree("markings", *(json.loads(it.output)["population"] for it in results))
    for rule, result in zip(rules, results, strict=True):
        row(rule, f"{result.seconds:.3f}", against(3 * results[0].seconds / result.seconds, 1, 2))


def main() -> None:
    tables()
    markings()
