"""Seeded damage to text, of the kinds that editing and bad transfers cause."""

import re

JUNK = [
    *("", " ", "\n", '"', "'", "[", "]", "{", "}", "(", ")", "=", ",", "#", "\\", "```", "---"),
    *("0", "-1", "99999999999", "1.5", "nan", "true", "[]", "{}", '""', "[[1]]", "[{}]"),
    *("{a=1}", "2020-01-01", "AS", "7H'", "(KS)", "south", "“", "é", "\x1b[2J", "[/x]", "٣"),
]


def mangle(text, rng):
    for _ in range(rng.randint(1, 3)):
        lines = text.split("\n")
        at = rng.randrange(len(lines))
        words = re.findall(r"\w+|\W", lines[at]) or [""]
        match rng.randrange(7):
            case 0:
                del lines[at]
            case 1:
                lines.insert(rng.randrange(len(lines)), lines[at])
            case 2 | 3 if "=" in lines[at]:
                lines[at] = f"{lines[at].partition('=')[0]}= {rng.choice(JUNK)}"
            case 4:
                words[rng.randrange(len(words))] = rng.choice(re.findall(r"\w+", text) or [""])
                lines[at] = "".join(words)
            case 5 if rng.random() < 0.2:
                lines = text[: rng.randrange(len(text) + 1)].split("\n")
            case _:
                words[rng.randrange(len(words))] = rng.choice(JUNK)
                lines[at] = "".join(words)
        text = "\n".join(lines)
    return text
