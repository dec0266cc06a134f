import pickle
from pathlib import Path

import ca_workbench as ca
import pytest

glider, block = ca.Pattern("glider"), ca.Pattern("block")


def test_python_and_expressions_use_the_same_words():
    built = (glider + glider.flip_x().step(1).move(12, 0)).rotate(90).at(-3, 4).tile(2, 3, 20, -20)
    text = "(glider + glider.flip_x.step(1).move(12,0)).rotate(90).at(-3,4).tile(2,3,20,-20)"
    assert built == ca.Pattern(text) != glider
    assert built.population == 60
    assert built.flip_y().crop(-9, -99, 20, 999).population == 30
    assert len({glider.step(4), glider.move(1, 1), glider}) == 2


def test_operators_keep_states():
    row = ca.Pattern([[1, 2, 3]], rule="345/2/4")
    assert (row + ca.Pattern([[0, 3]], row.rule)).to_numpy().tolist() == [[1, 3, 3]]
    assert (row - "bo!").to_numpy().tolist() == [[1, 0, 3]]
    assert (row & "b2o!").to_numpy().tolist() == [[2, 3]]
    assert (row ^ row.move(2, 0)).to_numpy().tolist() == [[1, 2, 0, 2, 3]]
    assert row | "3o!" == ca.Pattern("3o!", "345/2/4") != row
    with pytest.raises(ca.InputError, match="runs under"):
        row + glider


def test_rewinding():
    assert glider.step(-(2**40)) == glider.move(-(2**38), -(2**38))
    with pytest.raises(ca.InputError, match="would have met"):
        (glider + block.at(-20, -20)).step(-1000)
    with pytest.raises(ca.InputError, match="multiple of 90"):
        glider.rotate(45)


def test_find_and_replace():
    turned = glider.rotate(90).at(30, 7)
    field = glider + turned + block.at(9, 9)
    assert field.find("glider") == [glider, turned]
    assert field.find(glider, any_orientation=False) == [glider]
    assert field.replace("glider", glider.step(4)) == field.step(4)


def test_objects_make_up_the_pattern():
    ash = ca.run("r-pentomino", 1103)
    found = ca.objects("r-pentomino", 1103)
    assert sum(each.name == "glider" for each in found) == 6
    assert sum((each.pattern for each in found), start=ca.Pattern("!")) == ash
    copy = pickle.loads(pickle.dumps(found[0]))
    assert (copy, copy.bounds) == (found[0], found[0].pattern.bounds)
    assert "pattern" not in copy.to_dict()


def test_from_two_gliders_to_a_checked_synthesis():
    assert len(ca.collide(glider, glider)) == 71
    [eater] = ca.collide("glider", "glider", target="eater")
    assert (eater.delay, eater.emits) == (None, None)
    checked = ca.check_synthesis(eater.pattern.step(-100))
    assert (checked.apgcode, checked.ships, checked.from_infinity) == ("xs7_178c", 2, True)
    assert ca.stages(eater.pattern.tile(2, 1, 100, 0)) == [
        eater.pattern,
        eater.pattern.move(100, 0),
    ]
    with pytest.raises(ca.InputError, match="two or three"):
        ca.collide(glider)


def test_the_manual_s_example_runs():
    manual = (Path(__file__).parents[3] / "docs/building.md").read_text()
    exec(manual.split("```python")[1].split("```")[0], {})
