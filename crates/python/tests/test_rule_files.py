"""Rule tables and markings."""

import pickle
from pathlib import Path

import ca_workbench as ca
import pytest

TABLE = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"


def test_a_table_outlives_its_file(tmp_path: Path) -> None:
    file = tmp_path / "Mine.rule"
    file.write_text(TABLE)
    rule = ca.Rule("Mine:T4,4", rule_dirs=[tmp_path])
    pattern = ca.Pattern("x = 1, y = 1, rule = Mine\nA!", rule_dirs=tmp_path)
    assert pattern.rule == ca.Rule(file) != rule
    file.unlink()
    assert (str(rule), pickle.loads(pickle.dumps(rule))) == ("Mine:T4,4", rule)
    assert ca.run(pickle.loads(pickle.dumps(pattern)), 1).to_numpy().tolist() == [[2]]
    assert ca.run("o!", 1, rule).to_numpy().max() == 2
    with pytest.raises(ca.InputError, match="no rule table of that name"):
        ca.Rule("Mine")


def test_markings_stay_when_asked_for() -> None:
    blinker = "x = 3, y = 1, rule = LifeHistory\n3A!"
    marked = pickle.loads(pickle.dumps(ca.run(blinker, 1, markings=True)))
    assert marked.to_numpy().tolist() == [[0, 1, 0], [2, 1, 2], [0, 1, 0]]
    assert (marked.population, marked.rule.states) == (3, 7)
    with pytest.warns(UserWarning, match="markings are dropped"):
        assert ca.Pattern(blinker).rule == ca.Rule()
