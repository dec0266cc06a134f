"""A census on Dask beside the command's, and what one task costs."""

import json
import sys
from pathlib import Path

from harness import CA, ROOT, WORK, against, agree, header, measure_once, row, run

SOUPS = 300_000
TURNS = 3


def main() -> None:
    environment = WORK / "cluster"
    run([sys.executable, "-m", "venv", environment])
    run([environment / "bin/pip", "install", "--quiet", f"{ROOT}/crates/python[dask]"])
    arguments = ["census", "--soups", str(SOUPS), "--seed", "bench", "--threads", "2", "--json"]
    driver = Path(__file__).with_name("cluster_driver.py")
    commands, clusters = [], []
    for _ in range(TURNS):
        commands.append(measure_once([CA, *arguments], (0,)))
        clusters.append(json.loads(run([environment / "bin/python", driver, SOUPS, "bench"])))
    command = min(commands, key=lambda each: each.seconds)
    cluster = min(clusters, key=lambda each: each["seconds"])
    agree("census", json.loads(command.output)["objects"], cluster["objects"])

    header("Census", "Soups per second", "Share of the command's")
    row("`ca census --threads 2`", f"{SOUPS / command.seconds:,.0f}", "")
    share = against(command.seconds / cluster["seconds"], 0.9, digits=2)
    row("Dask, two one-thread workers", f"{SOUPS / cluster['seconds']:,.0f}", share)
    header("Cost of a task", "Milliseconds")
    row("Scheduler and coordinator together (CPU)", f"{cluster['coordinator_ms']:.1f}")
    row("Worker, beyond its soups (CPU)", f"{cluster['worker_ms']:.1f}")
