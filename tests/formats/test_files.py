"""What every format shares: decoding, and faults that are found before any key is read."""

import pytest

from tutor.engine.errors import InputError, fold, printable
from tutor.formats.files import decode, parse_json, parse_toml


def test_accents_saved_apart_are_joined_to_their_letters():
    assert decode("Be\u0301sigue, nai\u0308ve".encode()) == "Bésigue, naïve"


def test_names_are_compared_without_case_accents_or_width():
    assert fold(" BÉSIGUE\u00a0 Be\u0301sigue ＱＳ Straße") == "besigue besigue qs strasse"


def test_colour_codes_leave_nothing_behind():
    assert decode(b"\x1b[1;32mtrump\x1b[0m") == printable("\x1b[1;32mtrump\x1b[m") == "trump"


@pytest.mark.parametrize("number", ["9" * 101, "9" * 5000, "0x" + "f" * 5000, "0b" + "1" * 20_000])
def test_a_huge_number_is_refused_in_any_base(number):
    with pytest.raises(InputError, match="limit of 100 digits"):
        parse_toml(f"stock = [{number}]")


def test_an_empty_json_file_is_called_empty():
    with pytest.raises(InputError, match="it is empty"):
        parse_json(" \n")
