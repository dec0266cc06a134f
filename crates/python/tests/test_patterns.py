import gzip
import pickle

import ca_workbench as ca
import numpy as np
import pytest

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_every_kind_of_source_gives_the_same_glider(tmp_path):
    path = tmp_path / "g.rle.gz"
    path.write_bytes(gzip.compress(b"x = 3, y = 3\r\nbo$2bo$3o!"))
    sources = ["glider", "bo$2bo$3o!", ".O\n..O\nOOO\n", path, str(path), path.read_bytes(), GLIDER]
    sources += [np.array(GLIDER, dtype=dtype, order="F") for dtype in (bool, float, np.uint8)]
    for source in sources:
        assert ca.Pattern(source).to_numpy().tolist() == GLIDER


def test_rules_are_equal_when_they_behave_alike():
    assert ca.Rule("maze") == ca.Rule("12345/3") != ca.Rule()
    assert str(pickle.loads(pickle.dumps(ca.Rule("345/2/4:t9")))) == "B2/S345/4:T9,9"
    assert (ca.Rule("345/2/4").states, ca.Rule("highlife").catagolue) == (4, "b36s23")


@pytest.mark.parametrize("gens", [2**100, "2^100"])
def test_a_glider_is_where_it_should_be(gens):
    far = pickle.loads(pickle.dumps(ca.run("glider", gens)))
    assert (far.generation, far.bounds) == (2**100, (2**98, 2**98, 3, 3))
    assert np.asarray(far).tolist() == GLIDER


def test_a_float_count_means_its_digits():
    assert [ca.run("block", gens).generation for gens in (1e3, 1e30, np.int64(7))] == [
        1000,
        10**30,
        7,
    ]


def test_an_array_fills_its_torus():
    board = np.zeros((8, 8), int)
    board[:3, :3] = GLIDER
    moved = ca.run(board, 28, "life:T8,8").to_numpy()
    assert (moved == np.roll(board, (7, 7), (0, 1))).all()


def test_states_survive_arrays_and_pickles():
    brain = pickle.loads(pickle.dumps(ca.run([[1, 1]], 1, "/2/3")))
    assert brain.to_numpy().tolist() == [[1, 1], [2, 2], [1, 1]]


@pytest.mark.parametrize(
    "make",
    [
        list,
        np.array,
        lambda rows: np.array(rows, bool),
        lambda rows: np.array(rows, np.uint8, order="F"),
    ],
)
def test_a_board_is_stepped_in_place(make):
    board = make([[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]])
    ca.step_board(board)
    assert np.array(board, int).tolist() == [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]


def test_pictures_show_in_notebooks():
    pulsar = ca.Pattern("pulsar")
    assert pulsar._repr_png_().startswith(b"\x89PNG")
    assert pulsar.picture("gif")._repr_mimebundle_()["image/gif"].startswith("R0lGOD")
    assert "<svg" in pulsar.picture("svg", dark=True)._repr_mimebundle_()["image/svg+xml"]


def test_saving_says_what_the_format_loses(tmp_path):
    with pytest.warns(UserWarning, match="rule"):
        ca.Pattern("glider", "highlife").save(tmp_path / "g.cells")
    assert ca.Pattern(tmp_path / "g.cells").to_text("apgcode").strip() == "xq4_153"


@pytest.mark.parametrize(
    ("call", "error", "says"),
    [
        (lambda: ca.Rule("B39/S23"), ca.InputError, "found '9'"),
        (lambda: ca.Pattern("glidr"), ca.InputError, "glider"),
        (lambda: ca.Pattern([[0, 256]]), ca.InputError, "row 0, column 1 is 256"),
        (lambda: ca.Pattern([[0.5]]), ca.InputError, "0.5"),
        (lambda: ca.Pattern([[2]]), ca.InputError, "state 2"),
        (lambda: ca.Pattern([[1], [1, 1]]), ca.InputError, "equally long"),
        (lambda: ca.Pattern([1, 1]), ca.InputError, "2-D"),
        (lambda: ca.step_board(np.full((2, 2), 2)), ca.InputError, "not 0 or 1"),
        (lambda: ca.run("glider", -1), ca.InputError, "-1"),
        (lambda: ca.run("glider", 1.5), ca.InputError, "1.5"),
        (lambda: ca.run("glider", engine="fast"), ca.InputError, "fast"),
        (lambda: ca.run("glider", threads=0), ca.InputError, "threads"),
        (lambda: ca.run("soup", 1e9, "seeds", timeout=0.05), ca.LimitError, "at generation"),
        (lambda: ca.run("gosper-gun", 1e6).to_numpy(), ca.LimitError, "2\\^32"),
        (lambda: ca.Pattern("glider").save("/no/such/folder/g.rle"), OSError, "folder"),
    ],
)
def test_errors_are_real_exceptions(call, error, says):
    with pytest.raises(error, match=says):
        call()


def test_a_missing_path_is_never_a_built_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError):
        ca.Pattern(tmp_path.relative_to(tmp_path) / "glider.rle")
