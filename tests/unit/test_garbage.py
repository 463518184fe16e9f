import gc

import pytest

from raagbase import garbage


def test_the_callers_setting_comes_back_after_calls_that_overlap_or_fail():
    before = gc.get_threshold()
    first, second = garbage.seldom_collected(), garbage.seldom_collected()
    first.__enter__()
    with pytest.raises(KeyError), second:
        assert gc.get_threshold() == (garbage.THRESHOLD, *before[1:])
        first.__exit__(None, None, None)
        raise KeyError
    assert gc.get_threshold() == before
