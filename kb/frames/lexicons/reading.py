"""Recognising a lexicon's format."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from kb.errors import InputError
from kb.frames.lexicons.dicovalence import is_dicovalence, read_dicovalence
from kb.frames.lexicons.model import Lexicon
from kb.frames.lexicons.table import read_table
from kb.frames.lexicons.verbnet import read_verbnet
from loaders.archives import is_archive, unpack
from loaders.files import head_text
from loaders.xmlstream import root_name


def read_lexicon(path: Path, lang: str, prepositions: Mapping[str, str]) -> Lexicon:
    lexicon = _read(path, lang, prepositions)
    if not lexicon.rows:
        raise InputError(
            f"{path} has no entries. Give a table of verbs and frames, Dicovalence's text file, or the XML files of "
            "VerbNet or Verb∋Net in a folder or an archive."
        )
    return lexicon


def _read(path: Path, lang: str, prepositions: Mapping[str, str]) -> Lexicon:
    if path.is_dir():
        files = [file for file in sorted(path.rglob("*.xml")) if not file.name.startswith(".")]
        return read_verbnet(files, lang, prepositions)
    if is_archive(path):
        with tempfile.TemporaryDirectory() as folder:
            unpack(path, unpacked := Path(folder, path.name))
            try:
                return _read(unpacked, lang, prepositions)
            except InputError as error:
                raise InputError(str(error).replace(str(unpacked), str(path))) from None
    if "\0" in (start := head_text(path)) or start.startswith("PK\x03\x04"):
        raise InputError(f"{path} is not text. If it is a spreadsheet, save it as TSV or CSV.")
    if root_name(path):
        return read_verbnet([path], lang, prepositions)
    return read_dicovalence(path, lang) if is_dicovalence(start) else read_table(path, lang)
