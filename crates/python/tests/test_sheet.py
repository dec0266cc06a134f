import ca_workbench as ca
import pytest


def test_a_stamp_collection_keeps_its_objects():
    stamps = ca.sheet(["glider", "xq4_6frc", "xp15_4r4z4r4", "xs4_33"])
    objects = ca.classify(stamps).objects
    assert objects == {"xq4_153": 1, "xq4_6frc": 1, "xp15_4r4z4r4": 1, "xs4_33": 1}
    with pytest.warns(UserWarning, match="may spread"):
        ca.sheet(["r-pentomino", "glider"])


def test_a_census_is_drawn():
    picture = ca.contact_sheet(ca.census(20, "reference_"), format="svg")
    assert b"xs7_2596" in picture.data


def test_a_sweep_gives_sss_lines():
    [group] = ca.sweep("glider", 4, min_rule="B3/S23", max_rule="B3/S23")
    line = ca.sss_line(group)
    assert line.startswith("5, B3/S23, 1, 1, 4, ")
    assert ca.classify(line).apgcode == "xq4_153"
