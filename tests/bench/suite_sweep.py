"""Rule sweeps against the rule-by-rule run, and the time that `ca rule` takes."""

import json
from collections import Counter

from harness import CA, Command, against, agree, header, measure, row

TARGET_SECONDS = 2.0
TARGET_RATIO = 10.0
HUNT_SECONDS = 3
RULES = ["life", "maze", "seeds", "just-friends", "hexlife", "star-wars", "bosco", "B03/S23"]

Outcome = tuple[object, ...]


def sweep(*arguments: str) -> Command:
    return [CA, "sweep", *arguments, "--json", "--threads", 1]


def recurrences(output: str) -> Counter[Outcome]:
    """The number of rules for each way of recurring. The others are counted together."""
    rules: Counter[Outcome] = Counter()
    for group in map(json.loads, output.splitlines()):
        fields = ("preperiod", "period", "dx", "dy", "apgcode")
        rules[tuple(group[field] for field in fields)] += group["rules"]
    return rules


def life_like() -> None:
    header("131,072 rules, 100 generations, one thread", "Groups", "Sweep", "Rule by rule", "Ratio")
    for pattern in ["r-pentomino", "glider"]:
        branching = measure(sweep(pattern, "--gens", "100"))
        single = measure(sweep(pattern, "--gens", "100", "--rule-by-rule"))
        agree(pattern, recurrences(branching.output), recurrences(single.output))
        verdict = "target" if branching.seconds <= TARGET_SECONDS else "MISSES"
        row(
            pattern,
            f"{len(branching.output.splitlines()):,}",
            f"{branching.seconds:.2f} s ({verdict} {TARGET_SECONDS:g} s)",
            f"{single.seconds:.2f} s",
            against(single.seconds / branching.seconds, TARGET_RATIO),
        )


def hunts() -> None:
    header(f"Isotropic hunt, {HUNT_SECONDS} s, one thread", "Groups of spaceships", "Speeds")
    for limits in [[], ["--max-population", "10"]]:
        arguments = ["3o$bo!", "--isotropic", "--kind", "spaceship", *limits]
        hunt = measure(sweep(*arguments, "--timeout", f"{HUNT_SECONDS}s"), exit_codes=[3])
        speeds = [json.loads(line)["speed"] for line in hunt.output.splitlines()]
        row(" ".join(["T-tetromino", *limits]), f"{len(speeds):,}", len(set(speeds)))


def descriptions() -> None:
    header("`ca rule`, one thread", "Time (target: about 1 s)")
    for rule in RULES:
        row(rule, f"{measure([CA, 'rule', rule, '--threads', 1]).seconds:.2f} s")


def main() -> None:
    life_like()
    hunts()
    descriptions()
