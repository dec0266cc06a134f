"""Reading and writing files, beside bgolly doing the same with no generations."""

import json
from pathlib import Path

from harness import CA, GOLLY_PATTERNS, WORK, agree, header, measure, random_field, row, run


def population(path: Path) -> int:
    return int(json.loads(run([CA, "run", path, "--gens", 0, "--json"]))["population"])


def compare(title: str, source: Path, extension: str) -> None:
    ours, theirs = WORK / f"formats-ca.{extension}", WORK / f"formats-golly.{extension}"
    algorithm = "HashLife" if extension == "mc" else "QuickLife"
    ca = measure([CA, "convert", source, "-o", ours])
    golly = measure(["bgolly", "-q", "-q", "-m", 0, "-a", algorithm, "-o", theirs, source])
    agree(title, population(source), population(ours), population(theirs))
    cells = [f"{each.seconds:.3f} s, {each.peak_mb:.0f} MB" for each in (ca, golly)]
    row(title, *cells, f"{golly.seconds / ca.seconds:.1f}x")


def main() -> None:
    soup, maze = WORK / "formats-soup.rle", WORK / "formats-maze.rle"
    run([CA, *random_field(2048, "formats"), "-o", soup])
    run([CA, "run", "soup.rle", "--rule", "B3/S12345", "--gens", 10_000, "-o", maze])
    header("Conversion", "ca", "Golly", "Speed")
    compare("2048² soup, RLE to RLE", soup, "rle")
    compare("2048² soup, RLE to macrocell", soup, "mc")
    compare(f"maze of {population(maze):,} cells, RLE to RLE", maze, "rle")
    demonoid = GOLLY_PATTERNS / "HashLife/demonoid-c512-hashlife-friendly.mc.gz"
    compare("Demonoid, macrocell to macrocell", demonoid, "mc")
