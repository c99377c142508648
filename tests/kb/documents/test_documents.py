import gzip
import random
import textwrap

import pytest

import kb
from kb.documents import formats
from kb.documents.reading import Tally, read_documents
from kb.documents.wrapping import unwrapped
from tests.document_writers import write_docx, write_pdf

FRENCH = "L'échangeur de chaleur réchauffe l'eau à côté de la chaudière, où le débit a été réglé dès l'été. " * 4


def text_of(path):
    return "".join(document.text for document in read_documents([path])).strip()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_in_any_usual_encoding_and_without_an_extension(tmp_path, encoding):
    (tmp_path / "notes").write_bytes(f"Titre\r\n{FRENCH}".encode(encoding))
    assert text_of(tmp_path) == f"Titre\n{FRENCH}".strip()


def test_nested_folders_give_each_file_once_and_no_hidden_one(tmp_path):
    (tmp_path / "a/.git").mkdir(parents=True)
    (tmp_path / "a/.git/config").write_text("hidden")
    (tmp_path / "a/one.txt.gz").write_bytes(gzip.compress(b"first"))
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert [text for _, text in read_documents([tmp_path, tmp_path / "a"])] == ["first"]


def test_html_keeps_prose_and_parts_blocks(tmp_path):
    (tmp_path / "page").write_text(
        "<!DOCTYPE html><style>p {}</style><nav>Home</nav><h1>Pumps</h1><p>A <b>heat</b>\n pump&nbsp;&amp; fan"
        "<script>var x</script><table><tr><td>left<td>right</table>"
    )
    assert text_of(tmp_path) == "Pumps\nA heat pump & fan\nleft\nright"


def test_markdown_loses_its_marks_code_and_addresses(tmp_path):
    (tmp_path / "a.md").write_text(
        "---\ntitle: x\n---\n# Pumps\nA **heat**\n[pump](http://a.b/c).\n\n```\nx = 1\n```\n"
    )
    assert text_of(tmp_path) == "Pumps\nA heat pump."


def test_docx_joins_runs_and_applies_tracked_changes(tmp_path):
    runs = "<r><t>heat pu</t></r><del><r><delText>x</delText></r></del><ins><r><t>mp</t></r></ins>"
    write_docx(tmp_path / "a.docx", f"<p>{runs}</p><tbl><tr><tc><p><r><t>valve</t></r></p></tc></tr></tbl>")
    assert text_of(tmp_path) == "heat pump\nvalve"


def test_pdf_joins_lines_and_drops_running_heads(tmp_path):
    def page(n, word):
        lines = [f"The {word} plant is warmed by a heat", f"pump and a {word} water com-", "pressor, which runs"]
        return [f"Annual report, page {n}", *lines, f"in {word} weather", f"and {word} light."]

    text = text_of(write_pdf(tmp_path / "a.pdf", [page(*one) for one in enumerate(["old", "new", "big", "wet"])]))
    assert "heat pump and a new water compressor" in text
    assert "Annual" not in text


def test_wrapped_text_is_joined_and_a_list_is_not():
    assert unwrapped(textwrap.fill(FRENCH * 3, 70)).strip() == (FRENCH * 3).strip()
    listed = "heat pump\nvalve\nair source heat pump\nboiler\n"
    assert unwrapped(listed) == listed


def test_a_long_file_comes_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "_WHOLE_BYTES", 100)
    monkeypatch.setattr(formats, "_PART_CHARACTERS", 100)
    (tmp_path / "long").write_text("A pump.\n" * 100)
    parts = list(read_documents([tmp_path], tally=(tally := Tally())))
    assert len(parts) > 5 and tally.read == 1
    assert "".join(text for _, text in parts) == "A pump.\n" * 100


def test_bad_files_are_named_skipped_and_counted(tmp_path):
    write_pdf(tmp_path / "locked.pdf", [["secret"]], encrypted=True)
    write_pdf(tmp_path / "scan.pdf", [[]])
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    (tmp_path / "cut.docx").write_bytes(b"PK\x03\x04abc")
    (tmp_path / "locked.docx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(100))
    (tmp_path / "photo.jpg").write_bytes(random.Random(0).randbytes(5000))
    (tmp_path / "empty.txt").touch()
    with pytest.raises(kb.InputError, match=r"No text in .* skipped 7"):
        list(read_documents([tmp_path]))
    (tmp_path / "good.txt").write_text("A pump.")
    assert len(list(read_documents([tmp_path], tally=(tally := Tally())))) == 1
    assert {name.rpartition("/")[2]: reason for name, reason in tally.skipped.items()} == {
        "locked.pdf": "encrypted",
        "locked.docx": "encrypted",
        "scan.pdf": "image-only",
        "cut.pdf": "damaged",
        "cut.docx": "damaged",
        "photo.jpg": "not text",
        "empty.txt": "without text",
    }
