"""Benchmarks `ca` beside its peers: `python3 tests/bench [SUITE...]`."""

import importlib
import os
import sys
from pathlib import Path

from harness import ROOT, WORK, run


def main() -> None:
    files = sorted(Path(__file__).parent.glob("suite_*.py"))
    suites = [file.stem.removeprefix("suite_") for file in files]
    chosen = sys.argv[1:] or suites
    if not set(chosen) <= set(suites):
        sys.exit(f"usage: python3 tests/bench [{'|'.join(suites)}]...")
    if "CA" not in os.environ:
        run(["cargo", "build", "--release", "--quiet"], cwd=ROOT)
    WORK.mkdir(parents=True, exist_ok=True)
    for suite in chosen:
        print(f"\n## {suite}")
        importlib.import_module(f"suite_{suite}").main()


main()
