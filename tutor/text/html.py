"""Markdown as HTML, for the web page and the export."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from tutor.engine.cards import (
    RANK_LETTERS,
    SUIT_SIGNS,
    Cards,
    code,
    is_red,
    rank_of,
    spoken,
    suit_of,
)
from tutor.engine.errors import fold
from tutor.strings import printable
from tutor.text.markdown import groups_in, new_parser

_RED_CARD = re.compile("(?:10|[789JQKA])?[♥♦]")
_NOTE = re.compile(r"\[\d+\]")
_MOST_COLUMNS_ON_A_PHONE = 3
"""Counting only columns of text. Those of figures, which are flush right, take little room."""


def slug(text: str) -> str:
    return re.sub("[^a-z0-9]+", "-", fold(text)).strip("-")


def text_html(text: str) -> str:
    """Plain text, escaped, with hearts and diamonds in red."""
    return _RED_CARD.sub(r'<span class="red">\g<0></span>', escape(printable(text)))


def cards_html(cards: Cards) -> str:
    return "".join(
        f'<span class="{"card red" if is_red(card) else "card"}" role="img" '
        f'aria-label="{spoken(card)}" data-code="{code(card)}">'
        f"{RANK_LETTERS[rank_of(card)]}<br>{SUIT_SIGNS[suit_of(card)]}</span>"
        for card in cards
    )


def render(markdown: str, address: Callable[[str], str | None]) -> str:
    """`address` gives the URL for a link's route, or None for a place that only the app has."""
    tokens = _parser().parse(markdown)
    _add_anchors(tokens)
    _label_cells(tokens)
    for token in tokens:
        token.children = token.children and list(_with_resolved_links(token.children, address))
    return _parser().renderer.render(tokens, _parser().options, {})  # type: ignore[no-any-return]


@cache
def _parser() -> MarkdownIt:
    parser = new_parser()
    parser.add_render_rule("text", lambda _, tokens, at, *rest: text_html(tokens[at].content))
    parser.add_render_rule("fence", _fence)
    return parser


def _fence(renderer: RendererHTML, tokens: list[Token], at: int, *rest: Any) -> str:
    groups = groups_in(tokens[at].info, tokens[at].content)
    if not groups:
        return RendererHTML.fence(renderer, tokens, at, *rest)
    figures = (
        f'<figure><div class="cards">{cards_html(cards)}</div>'
        f"<figcaption>{text_html(caption)}</figcaption></figure>"
        for cards, caption in groups
    )
    return f'<div class="picture">{"".join(figures)}</div>\n'


def _add_anchors(tokens: list[Token]) -> None:
    """Give an id to each heading, and to each list item that opens with a title in bold."""
    taken: set[str] = set()
    for at, token in enumerate(tokens):
        name = ""
        if token.type == "heading_open":
            name = slug(tokens[at + 1].content)
        elif token.type == "list_item_open" and tokens[at + 2].content.startswith("**"):
            name = "item-" + slug(tokens[at + 2].content.split("**")[1])
        if name and name not in taken:
            taken.add(name)
            token.attrSet("id", name)


def _label_cells(tokens: list[Token]) -> None:
    """Tell each cell its column, so that a wide table can stack on a narrow screen."""
    heads: list[str] = []
    column = start = text_columns = 0
    for at, token in enumerate(tokens):
        if token.type == "table_open":
            heads, start, text_columns = [], at, 0
        elif token.type == "th_open":
            heads.append(tokens[at + 1].content)
            text_columns += "right" not in str(token.attrGet("style"))
        elif token.type == "tr_open":
            column = 0
        elif token.type == "td_open" and text_columns > _MOST_COLUMNS_ON_A_PHONE:
            tokens[start].attrSet("class", "wide")
            token.attrSet("data-column", heads[column])
            column += 1


def _with_resolved_links(
    children: list[Token], address: Callable[[str], str | None]
) -> Iterator[Token]:
    in_app = False
    for at, token in enumerate(children):
        if token.type == "link_open":
            url = address(_parser().normalizeLinkText(str(token.attrs["href"])))
            in_app = url is None
            token.attrs = {"class": "in-app"} if url is None else {"href": url}
            if _NOTE.fullmatch(children[at + 1].content):
                token.attrSet("class", "note-number")
        if in_app and token.type in ("link_open", "link_close"):
            token.tag = "span"
        yield token
