"""A FreeDict dictionary's name, languages and licence, from its file name and the prose of its header."""

import re
from collections.abc import Sequence
from pathlib import Path

from loaders.errors import LanguageError
from loaders.languages import find_language, tag_from_name
from loaders.reader import UNKNOWN_LICENSE

_PAIR_IN_NAME = re.compile(r"(?:freedict-|fd-)?([a-z]{3})-([a-z]{3})(?![a-z])", re.I)
_PAIR_IN_TITLE = re.compile(r"((?:\w+ )?\w+) ?[-–] ?(\w+(?: \w+)?)")
_LICENSE_NAME = re.compile(
    r"(?P<AGPL>Affero General Public Licen[cs]e)|(?P<LGPL>Lesser General Public Licen[cs]e)"
    r"|(?P<GPL>General Public Licen[cs]e|GNU GPL)|(?P<GFDL>Free Documentation Licen[cs]e)"
    r"|(?P<MIT>\b(?-i:MIT) Licen[cs]e)|(?P<Apache>Apache Licen[cs]e)"
    r"|(?P<CC0>CC0)|(?P<CC>Creative Commons(?! Zero| CC0)|CC[- ](?=BY))",
    re.I,
)
_CC_TERMS = {
    "BY": r"Attribution|\bBY\b",
    "NC": r"Non-? ?Commercial|\bNC\b",
    "ND": r"No-? ?Deriv|\bND\b",
    "SA": r"Share-? ?Alike|\bSA\b",
}
_VERSION = re.compile(r"(?<![\d.])(\d)(?:\.(\d))?(?!\d)")
# The name is followed closely by its version; further on, numbers are years and addresses.
_TERMS_LENGTH = 130


def source_name(stem: str, title: str) -> str:
    """`freedict-eng-fra` for FreeDict's files, however they are packaged; any other keeps its file's name."""
    pair = _PAIR_IN_NAME.fullmatch(stem)
    return f"freedict-{pair[1]}-{pair[2]}".lower() if pair and "freedict" in f"{stem} {title}".lower() else stem


def language_pair(path: Path, title: str, given: Sequence[str]) -> tuple[str, ...]:
    """The user's languages, else those in the file's name, else those in the title."""
    if len(given) == 2:
        return tuple(given)
    if given:
        raise LanguageError(f"{path} is a dictionary, so --langs takes two languages, as in --langs en,fr.")
    if pair := _pair_in_name(path.name) or _pair_in_title(title):
        return pair
    raise LanguageError(f"{path} does not say its languages. Name them with --langs, as in --langs en,fr.")


def _pair_in_name(name: str) -> tuple[str, str] | None:
    match = _PAIR_IN_NAME.match(name)
    if not match:
        return None
    # FreeDict's `rom` is Romanian, where ISO's is Romany.
    first, second = (find_language("ron" if code.lower() == "rom" else code) for code in match.groups())
    return (first, second) if first and second else None


def _pair_in_title(title: str) -> tuple[str, str] | None:
    match = _PAIR_IN_TITLE.search(title)
    if not match:
        return None
    first = tag_from_name(match[1]) or tag_from_name(match[1].split()[-1])
    second = tag_from_name(match[2]) or tag_from_name(match[2].split()[0])
    return (first.lang, second.lang) if first and second else None


def short_license(statement: str) -> str:
    """The SPDX expression for a statement of availability, such as `GPL-2.0-or-later OR CC-BY-SA-3.0`."""
    statement = " ".join(statement.split())
    mentions = list(_LICENSE_NAME.finditer(statement))
    ends = [mention.start() for mention in mentions[1:]] + [len(statement)]
    names: dict[str, str] = {}
    for mention, end in zip(mentions, ends, strict=False):
        family = str(mention.lastgroup)
        # The usual boilerplate names a licence several times, and only once with its version.
        if names.get(family, family) == family:
            names[family] = _versioned(family, statement[mention.end() : end][:_TERMS_LENGTH])
    return (" AND " if "both" in statement.split() else " OR ").join(names.values()) or UNKNOWN_LICENSE


def _versioned(family: str, terms: str) -> str:
    if family == "CC0":
        return "CC0-1.0"
    if family == "MIT":
        return family
    number = _VERSION.search(terms)
    version = f"-{number[1]}.{number[2] or 0}" if number else ""
    if family == "CC":
        return "-".join(["CC", *(code for code, words in _CC_TERMS.items() if re.search(words, terms))]) + version
    if family == "Apache":
        return family + version
    return family + (version and version + ("-or-later" if "later" in terms else "-only"))
