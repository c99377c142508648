"""The text of a Word document: its paragraphs, tables, text boxes and notes, with tracked changes applied."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lxml import etree

from kb.documents.errors import Unreadable
from loaders.xmlstream import PARSER_OPTIONS

MOST_XML_BYTES = 2**29  # a thousand pages take about 20 MB

_PART = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_SIGNS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# A drawing's fallback repeats its text, and so does the place that a passage was moved from.
_LEFT_OUT = ("Fallback", "moveFrom", "del", "rt", "pPr")
_TAGS = [f"{{*}}{name}" for name in ("t", "txbxContent", *_SIGNS, *_LEFT_OUT)]


def docx_text(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            parts = [archive.getinfo(name) for name in sorted(filter(_PART.fullmatch, archive.namelist()))]
            if not parts:
                raise Unreadable("in an unsupported format")
            if any(part.flag_bits & 1 for part in parts):
                raise Unreadable("encrypted")
            if sum(part.file_size for part in parts) > MOST_XML_BYTES:
                raise Unreadable(f"over {MOST_XML_BYTES >> 20} MB when unpacked")
            text = "".join(piece for part in parts for piece in _pieces(archive.open(part)))
            if not text.strip() and any(name.startswith("word/media/") for name in archive.namelist()):
                raise Unreadable("image-only")
            return text
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, etree.XMLSyntaxError):
        raise Unreadable("damaged") from None


def _pieces(part: IO[bytes]) -> Iterator[str]:
    hidden = 0
    with part:
        for event, element in etree.iterparse(part, events=("start", "end"), tag=_TAGS, **PARSER_OPTIONS):
            name = element.tag.rpartition("}")[2]
            if name in _LEFT_OUT:
                hidden += 1 if event == "start" else -1
            elif not hidden and name == "txbxContent":
                yield "\n"
            elif not hidden and event == "end":
                yield _SIGNS.get(name) or element.text or ""
            if name == "p" and event == "end":
                element.clear()
