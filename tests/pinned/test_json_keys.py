import json

import pytest

from tests.pinned.json_keys import COMMANDS, SAMPLE, keys_of


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_every_released_key(name, tmp_path):
    released = set(json.loads(SAMPLE.read_text(encoding="utf-8"))[name])
    assert released
    assert released - keys_of(name, tmp_path) == set()
