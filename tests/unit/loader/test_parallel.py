import os
import subprocess
import sys

import joblib
import pytest

from raagbase.loader import parallel

pytestmark = pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores")


@pytest.mark.parametrize(("seconds_each", "done_here"), [(0.001, 20), (0.1, 20), (1, 2)])
def test_only_slow_work_goes_to_other_processes_and_they_keep_quiet(monkeypatch, capfd, seconds_each, done_here):
    ticks = iter(range(100))
    monkeypatch.setattr(parallel, "monotonic", lambda: seconds_each * next(ticks))

    def work(number):
        print("progress", file=sys.stderr)
        return number, os.getpid()

    numbers, processes = zip(*parallel.starmap(work, [(number,) for number in range(20)]), strict=True)
    assert numbers == tuple(range(20))
    assert processes.count(os.getpid()) == capfd.readouterr().err.count("progress") == done_here


def test_other_processes_follow_a_change_of_home(monkeypatch):
    monkeypatch.setattr(parallel, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(parallel, "WORTH_SECONDS", 0)
    for home in ("one", "another"):
        monkeypatch.setenv("RAAGBASE_HOME", home)
        assert list(parallel.starmap(os.getenv, [("RAAGBASE_HOME",)] * 5)) == [home] * 5


def test_other_processes_end_with_a_parent_that_is_killed():
    program = """
import os
from raagbase.loader import parallel
parallel.TRIAL_SECONDS = parallel.WORTH_SECONDS = 0
print(len(set(parallel.starmap(os.getpid, [()] * 9))) > 1, flush=True)
os._exit(9)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as parent:
        assert parent.communicate(timeout=60)[0] == "True\n"  # the pipe ends when the last of them does
        assert parent.wait(60) == 9
