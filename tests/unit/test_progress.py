"""Slow work is shown, even if it is made of short steps."""

import io
import time
from contextlib import redirect_stderr
from queue import Queue

import pytest

from raagbase import progress


@pytest.mark.parametrize(
    ("starts", "patience"),
    [([0], 1.5), ([0, 0.5], 1), ([0, 0.9, 1.8], progress.BRIEF_SECONDS), ([0, 0.9, 1.8, 60], 1.5)],
)
def test_steps_that_follow_closely_share_the_quiet_time(monkeypatch, starts, patience):
    monkeypatch.setattr(progress, "monotonic", iter(starts).__next__)
    streak = progress._Streak()
    assert [streak.patience() for _ in starts][-1] == patience


def test_the_innermost_slow_step_is_shown_and_then_the_outer_again(monkeypatch):
    lines = Queue()
    monkeypatch.setattr(progress, "say", lambda line, _: lines.put(line))
    for name in ("QUIET_SECONDS", "BRIEF_SECONDS", "REPEAT_SECONDS"):
        monkeypatch.setattr(progress, name, 0.01)

    def after(repeated):
        return next(line for line in iter(lambda: lines.get(timeout=30), None) if line != repeated)

    with progress.step("Reading", 2) as advance:
        assert after(None) == "Reading..."
        with progress.step("Listening"):
            assert after("Reading...") == "Listening..."
            advance()
        assert after("Listening...") == "Reading: 1 of 2"


def test_a_step_ends_even_while_another_holds_the_line(monkeypatch, capsys):
    monkeypatch.setattr(progress._Streak, "patience", lambda _: 0.01)
    with progress._shown, progress.step("Inner"):
        time.sleep(0.05)
    assert not capsys.readouterr().err


def test_a_step_is_shown_while_a_reader_has_redirected_stderr(monkeypatch):
    monkeypatch.setattr(progress._Streak, "patience", lambda _: 0.05)
    deadline = time.monotonic() + 30
    with redirect_stderr(io.StringIO()) as shown, progress.step("Reading"), redirect_stderr(io.StringIO()) as hidden:
        while not (shown.getvalue() or hidden.getvalue()) and time.monotonic() < deadline:
            time.sleep(0.01)
    assert (shown.getvalue(), hidden.getvalue()) == ("Reading...\n", "")
