"""Installs lifelib, and builds C++ drivers against its headers."""

import sys
from collections.abc import Sequence
from pathlib import Path

from harness import WORK, run

VERSION = "2.5.6"


def python() -> Path:
    """An interpreter that can import lifelib."""
    environment = WORK / "lifelib"
    if not list(environment.glob("lib/*/site-packages/lifelib")):
        run([sys.executable, "-m", "venv", environment])
        run([environment / "bin/pip", "install", "--quiet", f"python-lifelib=={VERSION}", "numpy"])
    return environment / "bin/python"


def build(source: Path, rules: Sequence[str]) -> Path:
    """Compiles a driver for these rules, given by their Catagolue names."""
    program = WORK / source.stem
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        generate = (
            "import lifelib.autocompile as a, os;"
            f"a.reset_tree(); a.generate_code({list(rules)!r}); print(os.path.dirname(a.__file__))"
        )
        headers = run([python(), "-c", generate]).splitlines()[-1]
        run(["g++", "-std=c++11", "-O3", "-march=native", "-I", headers, source, "-o", program])
    return program
