from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from kb.text.numbered import number_text
from kb.text.sentences import split_sentences
from kb.text.tokens import spelling, token_texts


def sentences(text):
    forms = [spelling(text.forms[form]) for form in text.form_ids]
    return [forms[start:end] for start, end in pairwise(text.sentence_starts)]


@given(st.text("abÉé'’-.,3 \n(«", max_size=60))
def test_the_tokens_are_those_of_the_tokeniser(written):
    text = number_text([("a", written)], "fra")
    assert [token for sentence in sentences(text) for token in sentence] == token_texts(written)
    assert text.written(0, len(text)) == " ".join(written.split())


def test_the_sentences_are_those_of_the_splitter():
    written = 'J. Smith left (at 3 p.m. today). "It failed!" He ran\nhome... and slept. Why?'
    expected = [[token.text for token in sentence] for sentence in split_sentences(written)]
    assert sentences(number_text([("a", written)], "eng")) == expected


def test_parts_of_one_document_words_and_unspaced_text():
    text = number_text([("a", "Pump pump\n"), ("a", "PUMP"), ("b", "我们喜欢音乐。他们也是")], "eng")
    assert (text.names, text.document_starts.tolist()[:2]) == (["a", "b"], [0, 3])
    assert text.counts[text.word_ids["pump"]] == 3
    assert sentences(text)[2] == ["我们", "喜欢", "音乐", "。"]
