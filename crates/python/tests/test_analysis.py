import inspect
import pickle
import signal
import threading
import time
from pathlib import Path

import ca_workbench as ca
import pytest


def test_classify():
    glider = ca.classify("glider")
    assert (glider.kind, glider.period, glider.dx, glider.apgcode) == ("spaceship", 4, 1, "xq4_153")
    assert (glider.max_rule, glider.grid_period) == ("B3678/S0235678", None)
    assert pickle.loads(pickle.dumps(glider)) == glider
    assert ca.classify("r-pentomino").preperiod == 1103
    assert ca.classify("r-pentomino", max_gens=100).kind == "unknown"
    assert ca.classify("pulsar", period=6).period == 3
    with pytest.raises(AttributeError):
        _ = glider.perod


def test_sweep():
    everything = ca.sweep("glider", 4)
    assert everything.finished
    assert sum(group.rules for group in everything) == 131_072
    ships = ca.sweep("glider", 4, kind="spaceship", period=4)
    assert ("B3/S23", "B3678/S0235678", 256) in [(g.min_rule, g.max_rule, g.rules) for g in ships]


def test_enumerate():
    assert [size.count for size in ca.enumerate_still_lifes(10)][3:] == [2, 1, 5, 4, 9, 10, 25]
    assert sorted(ca.enumerate_still_lifes(4, apgcodes=True)[-1].apgcodes) == ["xs4_252", "xs4_33"]


def test_every_json_field_has_a_type():
    reports = [ca.classify(name, stats=True) for name in ("block", "pulsar", "gosper-gun")]
    sweep = ca.sweep("glider", 2)
    reports += [sweep, sweep.groups[0], ca.census(2), ca.enumerate_still_lifes(1, apgcodes=True)[0]]
    for report in reports:
        assert set(report.to_dict()) <= set(inspect.get_annotations(type(report)))


@pytest.mark.parametrize(
    "call",
    [
        lambda: ca.run("soup", 1e9, "seeds"),
        lambda: ca.classify("soup", "seeds", period=2**30),
        lambda: ca.census(1e9),
        lambda: ca.sweep("r-pentomino", isotropic=True, period=99),
        lambda: ca.enumerate_still_lifes(26),
    ],
)
def test_long_calls_release_the_gil_and_obey_ctrl_c(call):
    def interrupt():
        time.sleep(0.3)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_the_manuals_example_runs():
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text()
    names = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    assert names["found"]["xs4_33"] > 5000
