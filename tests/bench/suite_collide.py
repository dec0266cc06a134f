"""Collisions of gliders, and the algebra on a huge tree."""

import json

from harness import CA, WORK, Command, agree, header, measure, row, run

THREE_GLIDER_PRODUCTS = {
    "tub": "xs4_252",
    "ship": "xs6_356",
    "barge": "xs6_25a4",
    "long boat": "xs7_25ac",
    "mango": "xs8_69ic",
    "toad": "xp2_7e",
    "beacon": "xp2_318c",
    "pulsar": "pulsar",
    "pentadecathlon": "pentadecathlon",
}


def collide(*arguments: str) -> Command:
    return [CA, "collide", *arguments, "--json", "--threads", 1]


def gliders() -> None:
    header("One thread", "Collisions", "Time")
    pairs = measure(collide("glider", "glider"))
    agree("two gliders", len(pairs.output.splitlines()), 71)
    row("Two gliders, each with its fate", 71, f"{pairs.seconds:.2f} s")
    three = ["glider"] * 3
    for name, target in THREE_GLIDER_PRODUCTS.items():
        first = measure(collide(*three, "--target", target, "--limit", "1"))
        checked = json.loads(run(collide("--check", json.loads(first.output)["rle"])))
        wanted = json.loads(run([CA, "classify", target, "--json"]))["apgcode"]
        agree(name, (checked["apgcode"], checked["ships"]), (wanted, 3))
        row(f"The first {name} from three gliders", 1, f"{first.seconds:.2f} s")
    every = measure(collide(*three, "--target", "pentadecathlon"))
    found = len(every.output.splitlines())
    row("Every pentadecathlon from three gliders", found, f"{every.seconds:.1f} s")


def algebra() -> None:
    header("Macrocell file to macrocell file", "Cells", "Time")
    field, result = WORK / "field.mc", WORK / "result.mc"
    run([CA, "convert", "acorn.step(5206).crop(-60,-60,97,89).tile(2e3,2e3,101,97)", "-o", field])
    for name, pattern in [
        ("As it is", str(field)),
        ("With a block", f'"{field}" + block.at(-9,-9)'),
    ]:
        seconds = measure([CA, "convert", pattern, "-o", result]).seconds
        population = json.loads(run([CA, "run", result, "--gens", 0, "--json"]))["population"]
        row(name, f"{population:,}", f"{seconds:.2f} s")


def main() -> None:
    gliders()
    algebra()
