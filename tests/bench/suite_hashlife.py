"""HashLife beside Golly, lifelib and gol_engines, and `--engine auto` beside both engines."""

import json
import re
import statistics
from pathlib import Path

import lifelib_peer
from harness import (
    CA,
    GOLLY_PATTERNS,
    WORK,
    Command,
    Measurement,
    against,
    agree,
    header,
    measure,
    measure_in_turns,
    random_field,
    row,
    run,
)

# A pattern of Golly's collection, and the base-2 logarithm of the generations to run.
HEADLINE = [
    ("LWSS-breeder.rle", 40),
    ("metapixel-galaxy.mc.gz", 20),
    ("Turing-Machine-3-state.rle", 40),
    ("line-puffer-unstable.rle", 14),
    ("catacryst.mc", 32),
    ("unlimited-novelty.mc", 18),
]
# More of the collection.
OTHERS = [
    ("gotts-dots.mc", 34),
    ("hexadecimal.mc.gz", 14),
    ("jagged.mc", 21),
    ("linear-propagator-p237228340.mc.gz", 22),
    ("metacatacryst.mc", 30),
    ("mosquito5.mc", 30),
    ("nick-gotts-1.mc", 20),
    ("ruler.mc", 30),
]
# Where tiles are expected to win: a rule, the side of a soup, and generations.
SOUPS = [
    ("B3/S23", 2048, 1000),
    ("B36/S23", 2048, 1000),
    ("B3678/S34678", 2048, 1000),
    ("B3/S12345", 2048, 1000),
    ("B2-a/S12", 2048, 1000),
    ("B3/S23:T2048,2048", 2048, 1000),
    ("B3/S12345", 16, 10_000),
]
# lifelib counts cells modulo a number.
PRIME = 1_000_000_007

GOL_ENGINES_MANIFEST = """\
[package]
name = "gol_engines_peer"
edition = "2021"
[[bin]]
name = "gol_engines_peer"
path = "main.rs"
[dependencies]
gol_engines = "=0.2.0"
[workspace]
"""
GOL_ENGINES_MAIN = """\
use gol_engines::{GoLEngine, HashLifeEngineSmall, Pattern, Topology};
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let mut engine = HashLifeEngineSmall::new(4000);
    engine.load_pattern(&Pattern::from_file(&args[1]).unwrap(), Topology::Unbounded).unwrap();
    engine.update(args[2].parse().unwrap()).unwrap();
    println!("{}", engine.current_state().population());
    std::process::exit(0);
}
"""


def gol_engines() -> Path:
    """gol_engines is GPL, so it is built apart, as a program of its own."""
    folder = WORK / "gol_engines_peer"
    program = folder / "target/release/gol_engines_peer"
    if not program.exists():
        (folder / ".cargo").mkdir(parents=True, exist_ok=True)
        (folder / ".cargo/config.toml").write_text('build.rustflags = ["-Ctarget-cpu=native"]\n')
        (folder / "Cargo.toml").write_text(GOL_ENGINES_MANIFEST)
        (folder / "main.rs").write_text(GOL_ENGINES_MAIN)
        run(["cargo", "build", "--release", "--quiet"], cwd=folder)
    return program


def lifelib() -> Path:
    return lifelib_peer.build(Path(__file__).with_name("lifelib_hashlife.cpp"), ["b3s23"])


def macrocell(name: str) -> Path:
    """The pattern as Golly saves it in a plain macrocell file, which every program reads."""
    file = WORK / "macrocell" / f"{name.split('.')[0]}.mc"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        source = next(GOLLY_PATTERNS.rglob(name))
        run(["bgolly", "-a", "HashLife", "-q", "-q", "-m", 0, "-o", file, source])
    return file


def peer_commands(name: str, log: int) -> list[Command]:
    file, gens = macrocell(name), f"2^{log}"
    return [
        ["bgolly", "-a", "HashLife", "-M", 4000, "-m", gens, "-i", gens, file],
        [lifelib(), file, log, PRIME],
        [gol_engines(), file, log],
    ]


def ca_command(arguments: Command, engine: str) -> Command:
    return [CA, "run", *arguments, "--engine", engine, "--threads", 1, "--json"]


def population(ours: Measurement) -> int:
    return int(json.loads(ours.output)["population"])


def cost(measurement: Measurement) -> str:
    return f"{measurement.seconds:.3f} / {measurement.peak_mb:.0f}"


def beside_peers(patterns: list[tuple[str, int]]) -> None:
    programs = [f"{name} (s / MB)" for name in ("ca", "Golly", "lifelib", "gol_engines")]
    header("Pattern", "Generations", *programs, "Over the best peer", "Golly's memory over ours")
    ratios = []
    for name, log in patterns:
        command = ca_command([macrocell(name), "-g", f"2^{log}"], "auto")
        ours, *theirs = measure_in_turns(command, *peer_commands(name, log))
        golly, by_lifelib, by_gol_engines = theirs
        by_golly = int(golly.output.split()[-1].replace(",", ""))
        agree(name, population(ours), by_golly, int(by_gol_engines.output))
        agree(name, population(ours) % PRIME, int(by_lifelib.output.split()[-1]))
        best = min(each.seconds for each in theirs)
        ratios.append(golly.seconds / ours.seconds)
        speed = against(best / ours.seconds, 1)
        memory = against(golly.peak_mb / ours.peak_mb, 2)
        row(name, f"2^{log}", *map(cost, [ours, *theirs]), speed, memory)
    print(f"\nGeometric mean over Golly: {against(statistics.geometric_mean(ratios), 5)}")


def soup(side: int, rule: str) -> Path:
    file = WORK / re.sub(r"[^\w.]+", "-", f"hashlife soup {side} {rule}.rle")
    run([CA, *random_field(side), "--rule", rule, "-o", file])
    return file


def auto_beside_both_engines() -> None:
    works: dict[str, Command] = {
        f"{side}² soup, {rule}, {gens}": [soup(side, rule), "-g", gens]
        for rule, side, gens in SOUPS
    }
    works["Lidka, 30000"] = ["lidka", "-g", 30_000]
    works |= {f"{name}, 2^{log}": [macrocell(name), "-g", f"2^{log}"] for name, log in HEADLINE}
    header("Work", "auto (s)", "tiles (s)", "hashlife (s)", "auto over the better")
    for title, arguments in works.items():
        # A run that passes its timeout counts as taking that long.
        patience = f"{int(3 * measure(ca_command(arguments, 'auto')).seconds) + 1}s"
        engines = ("auto", "tiles", "hashlife")
        commands = [ca_command([*arguments, "--timeout", patience], each) for each in engines]
        auto, *fixed = measure_in_turns(*commands, seconds=2, exit_codes=(0, 3))
        has_finished = [each.output == auto.output for each in fixed]
        agree(title, any(has_finished), True)
        times = [
            f"{'' if done else '> '}{each.seconds:.3f}"
            for each, done in zip(fixed, has_finished, strict=True)
        ]
        ratio = auto.seconds / min(
            each.seconds for each, done in zip(fixed, has_finished, strict=True) if done
        )
        verdict = f"{ratio:.2f}x ({'target' if ratio <= 1.5 else 'MISSES'} at most 1.5x)"
        row(title, f"{auto.seconds:.3f}", *times, verdict)


def second_thread() -> None:
    header("Pattern", "Generations", "One thread (s)", "Two threads (s)", "Ratio")
    for name, log in HEADLINE:
        command: Command = [CA, "run", macrocell(name), "-g", f"2^{log}", "--engine", "hashlife"]
        one, two = measure_in_turns(*([*command, "--json", "--threads", n] for n in (1, 2)))
        agree(name, one.output, two.output)
        ratio = f"{one.seconds / two.seconds:.2f}x"
        row(name, f"2^{log}", f"{one.seconds:.3f}", f"{two.seconds:.3f}", ratio)


def main() -> None:
    beside_peers(HEADLINE)
    beside_peers(OTHERS)
    auto_beside_both_engines()
    second_thread()
