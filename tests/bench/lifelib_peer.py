"""Installs lifelib, and builds C++ drivers against its headers."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from harness import WORK, run

VERSION = "2.5.6"
PACKAGE = "lib/*/site-packages/lifelib"


def python() -> Path:
    """An interpreter that can import lifelib."""
    environment = WORK / "lifelib"
    if not list(environment.glob(PACKAGE)):
        run([sys.executable, "-m", "venv", environment])
        run([environment / "bin/pip", "install", "--quiet", f"python-lifelib=={VERSION}", "numpy"])
    return environment / "bin/python"


def build(source: Path, rules: Sequence[str]) -> Path:
    """Compiles a driver for these rules, given by their Catagolue names."""
    program = WORK / source.stem
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        # Generating a rule rewrites the headers, so each driver gets its own copy of them.
        python()
        copy = WORK / f"{source.stem}-headers/lifelib"
        shutil.copytree(next(WORK.glob(f"lifelib/{PACKAGE}")), copy, dirs_exist_ok=True)
        generate = f"import lifelib.autocompile as a; a.generate_code({list(rules)!r}, True)"
        run([python(), "-c", generate], cwd=copy.parent)
        run(["g++", "-std=c++11", "-O3", "-march=native", "-I", copy, source, "-o", program])
    return program
