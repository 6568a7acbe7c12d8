"""Markdown as styled lines, and the widget that shows them. Text is never read as markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import TYPE_CHECKING, ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.content import Content, Span
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from tutor.app.scene import Tone
from tutor.engine.cards import SUIT_NAMES, SUIT_SIGNS, Card, sign, suit_of
from tutor.frontends.terminal.textual_private import refresh_scrollbar
from tutor.frontends.terminal.widgets.card_art import SMALL, small_card_rows
from tutor.text.markdown import CardGroup, groups_in, new_parser

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode as Node

LINK = "link_number"
"""The key, in a style's meta data, of a link's place in `StyledText.links`."""

_CARD = re.compile(f"(?:(?<![0-9A-Za-z])(?:10|[789JQKA]))?([{SUIT_SIGNS}])")
_INLINE_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_MUTED = "$foreground 55%"
_COLUMN_GAP = 2
_BLANK = Content("")

_GROUP_GAP, _INDENT = 3, 2


def suited(text: str) -> Content:
    """Plain text, with each card and suit sign in its suit's colour."""
    content = Content(text)
    spans = [
        Span(*found.span(), f"bold $suit-{SUIT_NAMES[SUIT_SIGNS.index(found[1])]}")
        for found in _CARD.finditer(content.plain)
    ]
    return content.add_spans(spans)


@cache
def _parser() -> "MarkdownIt":
    return new_parser().enable("strikethrough")


class StyledText:
    """Parsed Markdown. `links` holds the target of each link, in reading order."""

    def __init__(self, markdown: str) -> None:
        from markdown_it.tree import SyntaxTreeNode

        self._root = SyntaxTreeNode(_parser().parse(markdown))
        self._links = [node for node in self._root.walk() if node.type == "link"]
        self._numbers = {id(node): number for number, node in enumerate(self._links)}
        self.links = [_parser().normalizeLinkText(str(n.attrs["href"])) for n in self._links]

    def lines(self, width: int) -> list[Content]:
        return self._blocks(self._root, width)

    def _blocks(self, parent: "Node", width: int, *, tight: bool = False) -> list[Content]:
        lines: list[Content] = []
        after_heading = False
        for node in parent.children:
            if lines and not tight and not after_heading:
                lines.append(_BLANK)
            lines.extend(self._block(node, max(width, 4)))
            after_heading = node.type == "heading"
        return lines

    def _block(self, node: "Node", width: int) -> list[Content]:
        match node.type:
            case "heading":
                style = "bold $text-accent" if node.tag in ("h1", "h2") else "bold"
                return self._inline(node).stylize_before(style).wrap(width)
            case "bullet_list" | "ordered_list":
                return list(self._list(node, width))
            case "blockquote":
                bar = Content.styled("│ ", "$text-accent")
                return [bar + line for line in self._blocks(node, width - 2)]
            case "fence" if groups := groups_in(node.info, node.content):
                return list(_picture_lines(groups, width))
            case "fence" | "code_block":
                code = suited(node.content.rstrip("\n")).stylize_before("$text-secondary")
                return [Content("  ") + line for line in code.wrap(width - 2)]
            case "hr":
                return [Content.styled("─" * width, _MUTED)]
            case "table":
                return list(self._table(node, width))
        return self._inline(node).wrap(width)

    def _list(self, node: "Node", width: int) -> Iterator[Content]:
        for number, item in enumerate(node.children, start=int(node.attrs.get("start", 1))):
            bullet = f"{number}. " if node.type == "ordered_list" else "• "
            lead = Content.styled(bullet, "$text-accent")
            for line in self._blocks(item, width - len(bullet), tight=True):
                yield lead + line
                lead = Content(" " * len(bullet))

    def _table(self, node: "Node", width: int) -> Iterator[Content]:
        rows = [row for part in node.children for row in part.children]
        cells = [[self._inline(cell) for cell in row.children] for row in rows]
        flush_right = ["right" in str(cell.attrs.get("style")) for cell in rows[0].children]
        widths = [max(1, *(cell.cell_length for cell in each)) for each in zip(*cells, strict=True)]
        room = max(len(widths), width - _COLUMN_GAP * (len(widths) - 1))
        widths = [min(each, room) for each in widths]
        while sum(widths) > room:
            widths[widths.index(max(widths))] -= 1
        if any(cells[0]):
            heads = [cell.stylize_before("bold") for cell in cells[0]]
            yield from _table_row(heads, widths, flush_right)
            yield Content.styled((" " * _COLUMN_GAP).join("─" * each for each in widths), _MUTED)
        for row in cells[1:]:
            yield from _table_row(row, widths, flush_right)

    def _inline(self, node: "Node") -> Content:
        match node.type:
            case "text" | "text_special":
                return suited(node.content)
            case "code_inline":
                return suited(node.content).stylize_before("$text-secondary")
            case "softbreak":
                return Content(" ")
            case "hardbreak":
                return Content("\n")
        content = _BLANK.join(self._inline(child) for child in node.children)
        if node.type == "link":
            meta = Style.from_meta({LINK: self._numbers[id(node)]})
            return content.stylize_before("underline $text-primary").stylize(meta)
        if node.type in _INLINE_STYLES:
            return content.stylize_before(_INLINE_STYLES[node.type])
        return content


def padded(content: Content, width: int) -> Content:
    return content.truncate(width, ellipsis=True, pad=True)


def side_by_side(columns: list[list[Content]], widths: list[int], gap: int = 0) -> list[Content]:
    rows = zip_longest(*columns, fillvalue=_BLANK)
    return [Content(" " * gap).join(map(padded, row, widths)) for row in rows]


def _table_row(cells: list[Content], widths: list[int], right: list[bool]) -> list[Content]:
    columns = [
        [line.right(width) if flush_right else line for line in cell.wrap(width)]
        for cell, width, flush_right in zip(cells, widths, right, strict=True)
    ]
    return side_by_side(columns, widths, _COLUMN_GAP)


def _picture_lines(groups: Sequence[CardGroup], width: int) -> Iterator[Content]:
    """Groups of cards with their captions, side by side while they fit."""
    room = width - _INDENT
    row_of_blocks: list[list[Content]] = []
    for block in (group_lines(group, room) for group in groups):
        used = sum(each[0].cell_length + _GROUP_GAP for each in row_of_blocks)
        if row_of_blocks and used + block[0].cell_length > room:
            yield from _row_of_groups(row_of_blocks)
            yield Content("")
            row_of_blocks = []
        row_of_blocks.append(block)
    yield from _row_of_groups(row_of_blocks)


def group_lines(group: CardGroup, room: int) -> list[Content]:
    """Lines that are all of one width."""
    step, fit = SMALL.width + 1, max(1, (room + 1) // (SMALL.width + 1))
    lines = [
        Content(" ").join(row)
        for start in range(0, len(group.cards), fit)
        for row in zip(*map(_card, group.cards[start : start + fit]), strict=True)
    ]
    drawn = min(fit, len(group.cards)) * step - 1
    width = max(1, drawn, min(len(group.caption), 22, room))
    lines += Content.styled(group.caption, "italic").wrap(width) if group.caption else []
    return [line.truncate(width, pad=True) for line in lines]


def _card(card: Card) -> list[Content]:
    rows, edge = small_card_rows(card)
    lines = [Content.styled(row, edge) for row in rows]
    ink = f"bold $ink-{SUIT_NAMES[suit_of(card)]}"
    lines[1] = lines[1].stylize(ink, 1, 1 + len(sign(card)))
    return lines


def _row_of_groups(blocks: list[list[Content]]) -> list[Content]:
    widths = [block[0].cell_length for block in blocks]
    return [line.pad_left(_INDENT) for line in side_by_side(blocks, widths, _GROUP_GAP)]


def _link_spans(line: Content, number: int) -> list[Span]:
    return [
        span
        for span in line.spans
        if isinstance(span.style, Style) and span.style.meta.get(LINK) == number
    ]


class Prose(ScrollView):
    """As tall as its text, or scrolling if it is given less room."""

    ALLOW_SELECT = False
    ALLOW_MAXIMIZE = False
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step_link(-1)", show=False),
        Binding("right", "step_link(1)", "Links", key_display="←→"),
        Binding("enter", "follow", "Open link"),
    ]

    @dataclass
    class Followed(Message):
        """A link was followed. Unless a screen stops this message, the app goes there."""

        route: str

    def __init__(
        self, markdown: str = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.markdown = markdown
        self._document = StyledText(markdown)
        self._wrapped: dict[int, list[Content]] = {}
        self._focused_link: int | None = None

    def update(self, markdown: str) -> None:
        if markdown == self.markdown:
            return
        self.markdown, self._document = markdown, StyledText(markdown)
        self._wrapped, self._focused_link = {}, None
        if not self.is_attached:
            return
        self.scroll_to(y=0, animate=False)
        if self.has_focus:
            self.refresh_bindings()
        if self._text_width > 0 and len(self._lines(self._text_width)) == self.virtual_size.height:
            self.refresh()
        else:
            self.refresh(layout=True)
            self._measure()
            self.call_after_refresh(self._fit_scrollbar)

    def show(self, markdown: str, tone: Tone | None = None) -> None:
        """As `update`, but hidden while there is no text, and coloured by `tone`."""
        self.update(markdown)
        self.display = bool(markdown)
        if tone and not self.has_class(f"-{tone}"):
            self.set_classes(f"-{tone}")

    def _lines(self, width: int) -> list[Content]:
        if width not in self._wrapped:
            self._wrapped[width] = self._document.lines(width)
        return self._wrapped[width]

    @property
    def _text_width(self) -> int:
        return self.size.width - self.styles.scrollbar_size_vertical

    def _measure(self) -> None:
        width = self._text_width
        size = Size(width, len(self._lines(width))) if width > 0 else Size()
        self.set_reactive(Prose.virtual_size, size)

    @on(events.Resize)
    def _fit_scrollbar(self) -> None:
        self._measure()
        refresh_scrollbar(self)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return max((line.cell_length for line in self._lines(container.width)), default=0) + 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width - self.styles.scrollbar_size_vertical))

    def render_line(self, y: int) -> Strip:
        width = self._text_width
        lines = self._lines(width) if width > 0 else []
        row = y + self.scroll_offset.y
        if row >= len(lines) or not lines[row]:
            return Strip.blank(self.size.width, self.visual_style.rich_style)
        line = lines[row]
        if self._focused_link is not None:
            for start, end, _ in _link_spans(line, self._focused_link):
                line = line.stylize("bold reverse", start, end)
        return Visual.to_strips(self, line, self.size.width, 1, self.visual_style, pad=True)[0]

    def allow_focus(self) -> bool:
        return bool(self._document.links) or self.max_scroll_y > 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "step_link":
            return bool(self._document.links)
        return action != "follow" or self._focused_link is not None

    def action_step_link(self, step: int) -> None:
        """Move to the next or the previous link, starting from those in sight."""
        lines, count = self._lines(self._text_width), len(self._document.links)
        if not count:
            return
        if self._focused_link is None:
            in_sight = (
                span.style.meta[LINK]
                for line in lines[self.scroll_offset.y :]
                for span in line.spans
                if isinstance(span.style, Style) and LINK in span.style.meta
            )
            self._focused_link = next(in_sight, count - 1)
        else:
            self._focused_link = (self._focused_link + step) % count
        for row, line in enumerate(lines):
            if _link_spans(line, self._focused_link):
                self.scroll_to_region(Region(0, row, 1, 1), animate=False)
                break
        self.refresh()
        self.refresh_bindings()

    def action_follow(self) -> None:
        if self._focused_link is not None:
            self.post_message(self.Followed(self._document.links[self._focused_link]))

    def on_blur(self) -> None:
        if self.screen.focused is not self:
            self._focused_link = None
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        number = event.style.meta.get(LINK)
        if number is not None and number < len(self._document.links):
            event.stop()
            self.post_message(self.Followed(self._document.links[number]))
