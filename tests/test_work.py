"""Progress, as long work reports it."""

from tutor.work import Resumable, run_steps


def two_stages():
    yield from (0.2, 0.6)
    yield from (0.0, 0.5, 0.9)
    return "done"


def test_progress_never_goes_back_when_a_later_stage_counts_afresh():
    direct, resumable = [], []
    assert run_steps(two_stages(), direct.append) == "done"
    assert Resumable(two_stages).run(resumable.append) == "done"
    assert direct == [0.2, 0.6, 0.6, 0.6, 0.9]
    assert resumable == [0.2, 0.6, 0.6, 0.6, 0.9, 1]
