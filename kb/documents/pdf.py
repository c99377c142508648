"""The text of a PDF, through PDFium."""

import re
import threading
import unicodedata
from collections import Counter
from contextlib import closing
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from kb.documents.errors import Unreadable
from kb.documents.wrapping import BREAK_HYPHEN, unwrapped
from loaders.files import is_compressed, open_bytes

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_LIGATURES = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5\ufb50-\ufdff\ufe70-\ufefc]+")
_MARGIN_LINES = 2
_FEWEST_PAGES = 4  # with the same line in their margin, for it to be a running head


def pdf_text(path: Path) -> str:
    source: Path | bytes = path
    if is_compressed(path):
        with open_bytes(path) as stream:
            source = stream.read()
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(source)) as pdf:
            pages = [_lines(page) for page in pdf]
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable("encrypted" if locked else "damaged") from None
    text = "\n".join(_without_running_heads(pages))
    if not any(map(str.isalpha, text)):
        raise Unreadable("image-only")
    text = _LIGATURES.sub(lambda glyphs: unicodedata.normalize("NFKC", glyphs[0]), text)
    return unwrapped(text.replace("\ufffe", BREAK_HYPHEN), surely_wrapped=True)


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    with closing(page), closing(page.get_textpage()) as text:
        return [line for line in text.get_text_range().splitlines() if line.strip()]


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """A title on every page would pass for the document's main term."""
    margins = [
        {
            place: re.sub(r"\d+", "0", line).strip()
            for place, line in enumerate(lines)
            if len(lines) > 2 * _MARGIN_LINES and not _MARGIN_LINES <= place < len(lines) - _MARGIN_LINES
        }
        for lines in pages
    ]
    counts = Counter(line for margin in margins for line in set(margin.values()))
    enough = max(_FEWEST_PAGES, len(pages) / 3)
    return [
        line
        for lines, margin in zip(pages, margins, strict=True)
        for place, line in enumerate(lines)
        if place not in margin or counts[margin[place]] < enough
    ]
