"""CoNLL-U from a short notation: a word is form/UPOS/head/relation, and then /lemma and /features if needed."""


def conllu(*sentences):
    lines = []
    for sentence in sentences:
        words = [[*word.split("/"), "", ""][:6] for word in sentence.split()]
        lines.append("# text = " + " ".join(word[0] for word in words))
        for number, (form, upos, head, relation, lemma, features) in enumerate(words, 1):
            cells = [str(number), form, lemma or form, upos, "_", features or "_", head, relation, "_", "_"]
            lines.append("\t".join(cells))
        lines.append("")
    return "\n".join(lines) + "\n"


def write_conllu(path, *sentences):
    path.write_text(conllu(*sentences), encoding="utf-8")
    return path


def intransitive(verb):
    return f"elle/PRON/2/nsubj {verb}/VERB/0/root"


def transitive(verb):
    return f"{intransitive(verb)} tout/PRON/2/obj"


def ditransitive(verb):
    return f"{transitive(verb)} à/ADP/5/case Léa/PROPN/2/obl:arg"
