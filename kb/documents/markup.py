"""The prose of HTML and Markdown, without code and navigation."""

import re
from functools import cache
from typing import TYPE_CHECKING

from lxml import etree

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_NOT_PROSE = frozenset(("script", "style", "noscript", "template", "svg", "math", "nav", "select", "rt", "rp"))
_INLINE = frozenset((
    "a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins",
    "kbd", "mark", "nobr", "q", "rb", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "time",
    "tt", "u", "var", "wbr",
))  # fmt: skip
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(?=[\w-]+ ?[:=]).*?\n\1\n", re.S)


class _Prose:
    """A target for lxml's parser, which thus builds no tree and has no limit of depth."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._open: list[str] = []
        self._hidden_from = 0  # the depth of the element whose text is being left out

    def start(self, tag: str, attributes: object) -> None:
        is_listing = tag == "code" and self._open[-1:] == ["pre"]
        self._open.append(tag)
        if not self._hidden_from and (tag in _NOT_PROSE or is_listing):
            self._hidden_from = len(self._open)
        self._break(tag)

    def end(self, tag: str) -> None:
        self._break(tag)
        if len(self._open) == self._hidden_from:
            self._hidden_from = 0
        del self._open[-1:]

    def data(self, text: str) -> None:
        if not self._hidden_from:
            self._pieces.append(text.replace("\n", " "))

    def close(self) -> str:
        return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(self._pieces).split("\n"))))

    def _break(self, tag: str) -> None:
        if tag not in _INLINE and not self._hidden_from:
            self._pieces.append("\n")


def html_text(html: str) -> str:
    prose = _Prose()
    if html.strip():
        parser = etree.HTMLParser(target=prose, encoding="utf-8", no_network=True, huge_tree=True)  # type: ignore[arg-type]
        etree.fromstring(html.encode(errors="replace"), parser)
    return prose.close()


def markdown_text(markdown: str) -> str:
    return html_text(_markdown().render(_FRONT_MATTER.sub("", markdown)))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
