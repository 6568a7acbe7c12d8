"""What every format shares: decoding, and faults that are found before any key is read."""

import subprocess
import sys

import pytest

from tutor.engine.errors import InputError, fold
from tutor.formats.files import decode, detect_encoding
from tutor.formats.parsing import parse_json, parse_toml
from tutor.strings import printable


def read(data):
    return decode(data, detect_encoding(data))


def test_accents_saved_apart_are_joined_to_their_letters():
    assert read("Be\u0301sigue, nai\u0308ve".encode()) == "Bésigue, naïve"


def test_names_are_compared_without_case_accents_or_width():
    assert fold(" BÉSIGUE\u00a0 Be\u0301sigue ＱＳ Straße") == "besigue besigue qs strasse"


def test_colour_codes_leave_nothing_behind():
    assert read(b"\x1b[1;32mtrump\x1b[0m") == printable("\x1b[1;32mtrump\x1b[m") == "trump"


@pytest.mark.parametrize("number", ["9" * 101, "9" * 5000, "0x" + "f" * 5000, "0b" + "1" * 20_000])
def test_a_huge_number_is_refused_in_any_base(number):
    with pytest.raises(InputError, match="limit of 100 digits"):
        parse_toml(f"stock = [{number}]")


def test_an_empty_json_file_is_called_empty():
    with pytest.raises(InputError, match="it is empty"):
        parse_json(" \n")


def test_a_point_that_may_mark_thousands_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"line 3: 1\.000 could mean 1000 or 1\."):
        parse_toml('# up to 1.000\nnote = "1.000"\ntarget = 1.000')
    with pytest.raises(InputError, match=r"line 2: 2\.000 could mean 2000 or 2\."):
        parse_json('{"note": "1.000", "rating": 1.234,\n"target":2.000}')
    with pytest.raises(InputError, match="line 1: write a number with digits alone"):
        parse_toml("target = 1,000")
    text = 'a = 1000.0\nb = 1000.000\nc = """\n"1.000"\n""" # 1.000'
    assert parse_toml(text).table == {"a": 1000, "b": 1000, "c": '"1.000"\n'}


LESSON = """# Two weddings

## Look

{} A king and queen of one suit are a marriage.

You have just won a trick. Declare the better marriage.
Words after the block are shown once the step is done.
"""


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Král a dáma, čtyři esa, hráč.", "cp1250"),
        ("Król i dama: małżeństwo, ćwiczenie.", "cp1250"),
        ("Şah ve kız, değil.", "cp1254"),
        ("Правила игры.", "cp1251"),
        ("Bésigue à côté.", "cp850"),
        ("Bésigue à côté.", "mac-roman"),
        ("Bésigue.", "cp1252"),
        ("The king’s.", "cp1252"),
        ("Hold +AKQ- now.", "ascii"),
        *(("K♥ Bésigue.", each) for each in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
    ],
)
def test_a_few_accented_words_in_a_lesson_are_read(words, encoding):
    assert read(LESSON.format(words).encode(encoding)) == LESSON.format(words)


def test_no_break_spaces_alone_are_not_taken_for_letters():
    assert read(b'id\xa0=\xa0"draw"\ntrump\xa0=\xa0"H"') == 'id = "draw"\ntrump = "H"'


def test_an_accent_late_in_a_long_file_is_read():
    text = "plain\n" * 100_000 + "Bésigue"
    assert read(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("♥ wédding\n".encode() + b"caf\xe9", "line 2: a letter here cannot be read"),
        (rb"{\rtf1\ansi trump}", "rich text"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_what_is_not_plain_text_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_bundled_content_is_read_without_importing_the_detector():
    script = (
        "import sys; from tutor.cli.check import check_paths;"
        "from tutor.locations import content_root as root;"
        "check_paths([min((root() / 'lessons/learn').glob('*.md'))]);"
        "sys.exit('chardet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_western_languages_are_read_from_windows_1252():
    text = "« Créée à côté » – l’œuf, ÉTÉ… “König” größer, ¿señor? ação, 5 €"
    assert read(text.replace(" »", "\u00a0»").encode("cp1252")) == text
