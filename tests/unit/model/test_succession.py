import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from raagbase.model import succession


def places(*groups):
    numbers = {id: number for number, group in enumerate(groups) for id in group}
    return np.array([numbers.get(id, -1) for id in "abcdenxyz"])


def test_the_larger_part_of_a_split_or_a_merger_continues():
    assert succession.heirs(places("abcde", "xy"), places("de", "xy", "abc")) == {2: 0, 1: 1}
    assert succession.moved(places("ab", "xyz"), places("abxyzn")).tolist() == [0, 1]


@given(st.lists(st.integers(-1, 5)), st.permutations(range(6)))
def test_renumbering_moves_nothing(numbers, renumbered):
    before = np.array(numbers, int)
    assert not len(succession.moved(before, np.array([*renumbered, -1])[before]))
