"""The JSON keys of each command, as paths such as `moves[].cost`.

    python -m tests.pinned.json_keys    adds today's keys to the sample

Scripts rely on these, so the sample only ever grows.
"""

import contextlib
import io
import json
import os
import tempfile
from pathlib import Path

from tutor.__main__ import main

SAMPLE = Path(__file__).with_name("json_keys.json")
ROOT = Path(__file__).parents[2]
POSITION, ENDING, RECORD = (
    str(ROOT / "docs" / "examples" / f"{name}.toml") for name in ("position", "ending", "record")
)
COMMANDS = {
    "ask an action": ["ask", POSITION, "declare KH QH"],
    "ask for the list": ["ask", POSITION],
    "ask with no file": ["ask", "--trump", "spades", "declare QS JD"],
    "unusable input": ["ask", "{tmp}/missing.toml"],
    "solve": ["solve", ENDING],
    "replay": ["replay", RECORD],
    "review": ["review", RECORD],
    "share": ["share", POSITION, "--site", "https://example.org/"],
    "rules": ["rules", "bezique"],
    "settle": ["settle", "rubicon", "1120", "1160", "--brisques", "20", "12"],
    "compare": ["compare", "briscan", "bezique"],
    "check": ["check", POSITION, "{tmp}/broken.toml"],
    "match": ["match", "brusquembille", "--players", "steady,random", "--deals", "2", "--cores=1"],
    "search": ["search", "talon"],
    "simulate": ["simulate", "brisque", "--set", "marriage=30", "--deals", "10"],
    "generate": ["generate", "--kind", "declare", "--count", "1", "--seed", "1"],
    "export a crib": ["export", "{tmp}/crib", "--crib", "bezique"],
    "export": ["export", "{tmp}/site"],
    "open": ["open", RECORD],
    "progress export": ["progress", "export", "{tmp}/progress.json"],
    "progress import": ["progress", "import", str(ROOT / "tests/store/samples/format-1.json")],
}


def keys_of(name, folder):
    (folder / "broken.toml").write_text('turn_up = "2H"\n', encoding="utf-8")
    words = [word.replace("{tmp}", str(folder)) for word in COMMANDS[name]]
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main([*words, "--json"])
    return set(_paths(json.loads(out.getvalue()), ""))


def _paths(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}".lstrip(".")
            yield from _paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _paths(inner, f"{path}[]")


if __name__ == "__main__":
    sample = json.loads(SAMPLE.read_text(encoding="utf-8")) if SAMPLE.exists() else {}
    with tempfile.TemporaryDirectory() as tmp:
        os.environ["BEZIQUE_TUTOR_HOME"] = f"{tmp}/home"
        for name in COMMANDS:
            sample[name] = sorted({*sample.get(name, ()), *keys_of(name, Path(tmp))})
    SAMPLE.write_text(json.dumps(sample, indent=1) + "\n", encoding="utf-8")
