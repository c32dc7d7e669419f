import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tracetable_hardware.debounce import Debounce


def presses_in(edges, down=False):
    """Edges are milliseconds after v for closing or ^ for opening."""
    debounce = Debounce(down=down)
    return [int(e[1:]) for e in edges.split() if debounce.edge(e[0] == "v", int(e[1:]) / 1000)]


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param("v0 ^100", [0], id="clean"),
        pytest.param("v0 ^1 v2 ^3 v4 ^100 v101 ^102", [0], id="chatter both ways"),
        pytest.param("v0 ^15 v30 ^45 v60 ^200", [0], id="chatter longer than the quiet"),
        pytest.param("v0 ^3 v30 ^33 v60 ^63", [0, 30, 60], id="taps shorter than the quiet"),
        pytest.param("v0 ^500 v501 ^900", [0], id="a flicker while held"),
        pytest.param("^0 v1 ^100", [1], id="a press whose first edge is misread"),
        pytest.param("v0 v100 ^101 v200", [0, 200], id="a release whose first edge is misread"),
        pytest.param("v9000 ^9100 v50", [9000, 50], id="the clock is set back"),
    ],
)
def test_presses_are_found(edges, expected):
    assert presses_in(edges) == expected


def test_a_button_held_from_the_start_counts_only_once_it_is_pressed_anew():
    assert presses_in("^0 v1 ^2 v100", down=True) == [100]


bounces = st.lists(st.tuples(st.integers(1, 19), st.integers(1, 19)), max_size=5)


@seed(3)
@settings(deadline=None, database=None)
@given(st.lists(st.tuples(bounces, st.integers(1, 3000), bounces, st.integers(21, 3000))))
def test_each_bouncing_press_counts_once_at_its_first_edge(taps):
    now, edges, starts = 0, [], []
    for closing, held, opening, rest in taps:
        starts.append(now)
        gaps = [*sum(closing, ()), held, *sum(opening, ()), rest]
        for count, gap in enumerate(gaps):
            edges.append(f"{'v^'[count % 2]}{now}")
            now += gap
    assert presses_in(" ".join(edges)) == starts
