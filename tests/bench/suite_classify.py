"""`ca classify` on one thread: rows of cells, Lidka, a Maze soup, and apgcodes beside lifelib."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import lifelib_peer
from harness import CA, ROOT, WORK, Command, against, agree, header, measure, row, run

CLASSIFY: Command = [CA, "classify", "--threads", 1, "--json"]
LIDKA_SETTLES = 29055


def within(value: float, limit: float, unit: str) -> str:
    return f"{value:.3g}{unit} ({'target' if value <= limit else 'MISSES'} {limit:g}{unit})"


def fates() -> None:
    header("Work", "Result")
    for title, flags in [("fates alone", ["--no-stats"]), ("with statistics and rule ranges", [])]:
        rows = measure([*CLASSIFY, *flags, *(f"{length}o!" for length in range(1, 106))])
        agree("rows", all(json.loads(line)["proven"] for line in rows.output.splitlines()), True)
        row(f"Rows of 1 to 105 cells, {title}", within(rows.seconds, 0.5, " s"))

    lidka = measure([*CLASSIFY, "lidka"])
    agree("Lidka", json.loads(lidka.output)["preperiod"], LIDKA_SETTLES)
    plain = measure([CA, "run", "--threads", 1, "--json", "lidka", "--gens", LIDKA_SETTLES])
    times = f"{lidka.seconds:.3f} s against {plain.seconds:.3f} s"
    row(f"Lidka against `ca run`: {times}", within(lidka.seconds / plain.seconds, 5, "x"))

    maze = measure([*CLASSIFY, "soup", "--rule", "maze"])
    agree("Maze", json.loads(maze.output)["kind"], "growing")
    row("A soup in Maze", within(maze.seconds, 1, " s"))


def orientations(apgcode: str) -> Iterator[str]:
    """The object's eight rotations and reflections, each as an RLE with one line of data."""
    rows = decode(apgcode).split("$")
    for turn in range(8):
        rows = rows[::-1] if turn % 2 else ["".join(column) for column in zip(*rows, strict=True)]
        yield f"x = 0, y = 0\n{'$'.join(rows)}!\n"


def still_lifes() -> str:
    """Every strict still life of up to 16 cells."""
    sizes = run([CA, "enumerate", "--cells", 16, "--list", "--json"]).splitlines()
    codes = [code for size in sizes for code in json.loads(size)["apgcodes"]]
    return "".join(f"x = 0, y = 0\n{decode(code)}!\n" for code in codes)


def decode(apgcode: str) -> str:
    """The RLE data of an apgcode."""
    bands: list[list[int]] = [[]]
    characters = iter(apgcode.split("_")[1])
    for character in characters:
        if character == "z":
            bands.append([])
        elif character == "y":
            bands[-1] += [0] * (4 + int(next(characters), 36))
        else:
            bands[-1] += {"w": [0, 0], "x": [0, 0, 0]}.get(character) or [int(character, 32)]
    width = max(map(len, bands))
    padded = [band + [0] * (width - len(band)) for band in bands]
    return "$".join("".join("bo"[c >> y & 1] for c in band) for band in padded for y in range(5))


def named_oscillators_and_ships() -> str:
    """Those of Life with short apgcodes, in every orientation."""
    names = (ROOT / "crates/classify/src/objects/names.tsv").read_text().splitlines()[1:]
    codes = [line.split("\t")[0] for line in names if "\tB3/S23\t" in line]
    small = [code for code in codes if code[1] != "s" and len(code) <= 30]
    return "".join(rle for code in small for rle in orientations(code))


def apgcodes() -> None:
    driver = lifelib_peer.build(Path(__file__).with_name("lifelib_apgcodes.cpp"), ["b3s23"])
    example = CA.parent / "examples/apgcodes"
    if not example.exists() or "CA" not in os.environ:
        run(["cargo", "build", "--release", "--quiet", "--example", "apgcodes"], cwd=ROOT)
    header("µs for each", "Count", "lifelib", "`Catalogue::identify`", "Speed", "`ca classify`")
    for title, stream in [
        ("Still lifes", still_lifes()),
        ("Oscillators and spaceships", named_oscillators_and_ships()),
    ]:
        file = WORK / "objects.rle"
        file.write_text(stream)
        theirs, ours = measure([driver, file]), measure([example, file])
        whole = measure([*CLASSIFY, "--no-stats", file])
        codes = [json.loads(line)["apgcode"] for line in whole.output.splitlines()]
        agree(title, codes, ours.output.split(), theirs.output.split())
        each = [f"{timing.seconds / len(codes) * 1e6:.1f}" for timing in (theirs, ours, whole)]
        row(title, len(codes), *each[:2], against(theirs.seconds / ours.seconds, 3), each[2])


def main() -> None:
    fates()
    apgcodes()
