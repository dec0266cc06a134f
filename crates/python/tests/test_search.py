from pathlib import Path

import ca_workbench as ca
import pytest


def test_a_width_holds_a_ship_or_provably_none() -> None:
    finds = ca.search_ships(5, 4, dx=-2, symmetry="glide")
    assert ca.classify(finds[0]).apgcode == finds.reports[0]["apgcode"] == "xq4_6frc"
    none = ca.search_ships(7, 3, dy=1)
    assert (len(none), none.complete) == (0, True)
    with pytest.raises(ca.InputError, match="width"):
        ca.search_ships(-1, 3, dy=1)


def test_a_search_cut_short_raises_and_frees_its_checkpoint(tmp_path: Path) -> None:
    for _ in range(2):
        with pytest.raises(ca.LimitError) as caught:
            ca.search_ships(14, 9, dy=1, symmetry="flip-x", timeout=1, checkpoint=tmp_path / "c")
        assert vars(caught.value)["partial"].population > 0


def test_a_template_is_text_or_a_file(tmp_path: Path) -> None:
    text = "1 1 *\n1 0 *\n* * *\n"
    (tmp_path / "t.txt").write_text(text)
    for template in (text, tmp_path / "t.txt"):
        finds = ca.search_template(template, period=1, limit=None)
        assert {ca.classify(find).name for find in finds} == {"boat", "ship"}
        assert finds.complete
    with pytest.raises(ca.InputError, match="line 2, column 3"):
        ca.search_template("0 1\n0 ?")


def test_a_parent_becomes_the_pattern() -> None:
    child, glider = ca.run(ca.search_parents("glider", 2)[0], 2), ca.Pattern("glider")
    assert (child.bounds, child.to_numpy().tolist()) == (glider.bounds, glider.to_numpy().tolist())
