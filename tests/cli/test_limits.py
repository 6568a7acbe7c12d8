"""Past a limit, a file is refused in clear words, under a cap on time and memory."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the cap on memory needs Linux", allow_module_level=True)

from benchmarks.limits import PAST_A_LIMIT, refusal

QUICK = ("position, accents", "puzzles, count", "puzzle, proof", "lesson, title", "export, lists")


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.deep) for n in PAST_A_LIMIT]
)
@pytest.mark.sample(2)
def test_a_file_past_a_limit_is_refused_under_the_cap(name):
    result = refusal(name)
    assert result.status in (1, 2)
    assert "sample" in result.said and len(result.said) < 1000
