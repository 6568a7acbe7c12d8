"""Sending and receiving, line by line."""

from tests.plain.test_referee import replies

CODE = "BZ10MNDkFHBrOxDZsX2rfs6dFKFTIOHX"


def test_a_wrapped_code_is_taken_a_line_at_a_time_and_its_hand_is_read_out():
    _, more, opened, _ = replies("receive", f"> {CODE[:20]}", f"> {CODE[20:]}")
    assert "20 of 32" in more
    assert "King of hearts" in opened and "Hearts are trumps" in opened


def test_the_code_and_then_the_link_are_printed_whole():
    first, _, second, _ = replies(f"send:{CODE}", "make a link", "example.org")
    assert f" {CODE} " in first and f" https://example.org/#/sent:{CODE} " in second
