"""`ca classify` on the engines that people build, from collections that are at hand.

GOLLY_PATTERNS names Golly 5's `Patterns` folder, and JSLIFE a copy of jslife-moving. Of each
collection's engines every 20th is taken, or every ENGINES_STEP-th.
"""

import json
import os
import re
import time
from pathlib import Path
from typing import Any

from harness import CA, Command, header, measure_once, row

NAMED = [
    ("GOLLY_PATTERNS", "Life/Guns/Cordership-gun-p784.rle"),
    ("GOLLY_PATTERNS", "Life/Rakes/2c5-spaceship-rake-p240.rle"),
    ("GOLLY_PATTERNS", "Life/Oscillators/oscillator-stamp-collection-31January2023.rle"),
    ("JSLIFE", "velocity-c4o/puffer-c4o-p4200.rle"),
    ("JSLIFE", "velocity-c6o/puffer-c6o-p6612.rle"),
]
# Where each collection keeps its engines.
COLLECTIONS = {
    "JSLIFE": re.compile(
        r"/(puf|rake|(wave)?stretch|fuse)[^/]*$|(extended|puffer|puff)/[^s/][^/]*$"
    ),
    "GOLLY_PATTERNS": re.compile(r"/Life/(Guns|Puffers|Rakes)/"),
}
STATED_PERIOD = re.compile(r"(?:^[pr]|-[pr]|^c2-|^c4o-|^period-)0*(\d+)")
SECONDS_EACH = 30


def classify(file: Path) -> Any:
    """The line for the file's first pattern."""
    flags: Command = ["--no-stats", "--json", "--threads", 1, "--timeout", SECONDS_EACH]
    output = measure_once([CA, "classify", *flags, file], exit_codes=(0, 3)).output
    return json.loads(output.splitlines()[0])


def named() -> None:
    header("Pattern", "Verdict", "Seconds")
    for variable, name in NAMED:
        if variable not in os.environ:
            row(Path(name).stem, f"skipped without {variable}", "")
            continue
        start = time.perf_counter()
        line = classify(Path(os.environ[variable]) / name)
        period = str(line["period"])
        period = period if len(period) < 12 else f"of {len(period)} digits"
        verdict = f"{line['kind']}, period {period}" if line["proven"] else "not proven"
        row(Path(name).stem, verdict, f"{time.perf_counter() - start:.1f}")


def is_linear(line: Any) -> bool:
    """Whether it grows linearly. An engine that is undecided counts against the share."""
    return bool(line["kind"] == "unknown" or 0.7 < (line["growth_exponent"] or 0) < 1.4)


def has_stated_period(file: Path, line: Any) -> bool:
    stated = STATED_PERIOD.search(file.stem)
    parts = [line, *(line["engines"] or [])]
    periods = [part[field] for part in parts for field in ("period", "output_period")]
    return stated is None or int(stated[1]) in periods


def share(title: str, files: list[Path]) -> None:
    lines = {file: line for file in files if is_linear(line := classify(file))}
    proven = [file for file, line in lines.items() if line["proven"]]
    others = [file for file in proven if not has_stated_period(file, lines[file])]
    row(
        title,
        len(lines),
        f"{len(proven)} ({len(proven) / max(len(lines), 1):.0%}, target 95%)",
        ", ".join(file.stem for file in lines if file not in proven) or "none",
        ", ".join(f"{file.stem} ({lines[file]['period']})" for file in others) or "none",
    )


def main() -> None:
    named()
    header("Collection", "Linear", "Proven", "Not proven", "Periods other than the name's")
    for variable, engine in COLLECTIONS.items():
        if variable not in os.environ:
            row(variable, "skipped", "", "", "")
            continue
        files = sorted(Path(os.environ[variable]).rglob("*.rle*"))
        engines = [file for file in files if engine.search(file.as_posix())]
        share(variable, engines[:: int(os.environ.get("ENGINES_STEP", 20))])
