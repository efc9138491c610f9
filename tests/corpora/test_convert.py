import os
from collections import Counter, defaultdict
from pathlib import Path
from zipfile import ZipFile

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_hudep.corpora import nerkor
from spacy_hudep.corpora.convert import convert

TREE = """\
1 {name} {name} PROPN _ Case=Nom|Number=Sing 2 nsubj _ _
2 megnyerte meg+nyer VERB _ _ 0 root _ _
3 2+1-re 2+1 NUM _ _ 2 obl _ SpaceAfter=No
4 . . PUNCT _ _ 2 punct _ _

"""
NAMES = """\
Nagy Nagy PROPN [/N] Case=Nom|Number=Sing B-PER Nagy
Éva Éva PROPN [/N][Nom] Case=Nom|Number=Sing I-PER Éva
orvos orvos NOUN [/N][Nom] Case=Nom|Number=Sing V orvos
volt van VERB [/V][Pst.NDef.3Sg] _ O van
. . PUNCT [Punct] _ O .

"""
SITTING = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><u><note>ELNÖK:</note>
<seg>Ez {year}. A híd</seg><kinesic><desc>Zaj.</desc></kinesic><seg>elkészült</seg>
<seg>, átadtuk.</seg><seg>Köszönöm
 a szót.</seg></u></TEI>"""


def write_columns(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace(" ", "\t"), encoding="utf-8")


def plain(sentence):
    return "".join(f"{word} {word} X [/X] _ O {word}\n" for word in sentence.split()) + "\n"


def load(path):
    return list(DocBin().from_disk(path).get_docs(Vocab()))


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    root = tmp_path_factory.mktemp("downloads")
    for part, name in {"train": "Anna", "dev": "Béla", "test": "Cili"}.items():
        for prefix in ("UD_Hungarian-Szeged/hu_szeged", "UD_Turkish-IMST/tr_imst"):
            write_columns(root / f"{prefix}-ud-{part}.conllu", TREE.format(name=name) * 11)
    data = root / "NYTK-NerKor" / "data"
    leaks = plain("ESIK !") + plain("Havazik .") + plain("Cili megnyerte 2 + 1-re .")
    write_columns(data / "train/news/a.conllup", NAMES * 6 + leaks + NAMES * 6)
    write_columns(data / "train/news/b.conllup", plain("Fúj ."))
    write_columns(data / "devel/news/c.conllup", plain("Esik ."))
    write_columns(data / "test/web/d.conllup", plain("Havazik ."))
    (root / "CLARIN_ParlaMint_HU").mkdir()
    with ZipFile(root / "CLARIN_ParlaMint_HU" / "ParlaMint-HU.TEI.zip", "w") as archive:
        for year in (2020, 2019):
            archive.writestr(f"TEI/ParlaMint-HU_{year}-03-02.xml", SITTING.format(year=year))
    return root


@pytest.fixture(scope="module")
def corpus(downloads, tmp_path_factory):
    output = tmp_path_factory.mktemp("corpus")
    convert(downloads, output)
    return output


def test_the_treebank_loses_only_its_preverb_markers(corpus):
    first, second = load(corpus / "ud/dev.spacy")
    assert [len(list(doc.sents)) for doc in (first, second)] == [10, 1]
    assert [token.lemma_ for token in second] == ["Béla", "megnyer", "2+1", "."]
    assert (second[1].dep_, second[1].tag_, second[0].head.i) == ("ROOT", "VERB", 1)
    expected = (TREE.format(name="Béla") * 11).replace("meg+", "meg").replace(" ", "\t")
    assert (corpus / "ud/dev.conllu").read_text("utf-8") == expected
    sentence = "Béla megnyerte 2+1-re."
    text = " ".join([sentence] * 10) + f"\n\n{sentence}\n"
    assert (corpus / "ud/dev.txt").read_text("utf-8") == text


def test_nerkor_has_entities_partial_tags_and_no_trees(corpus):
    doc = load(corpus / "nerkor/train/news.spacy")[1]
    assert doc.text == "Nagy Éva orvos volt. Nagy Éva orvos volt."
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("Nagy Éva", "PER")] * 2
    assert [token.ent_iob_ for token in doc[:5]] == ["B", "I", "O", "O", "O"]
    assert [token.pos_ for token in doc[:5]] == ["PROPN", "PROPN", "NOUN", "", "PUNCT"]
    assert [token.has_morph() for token in doc[:5]] == [True, True, True, False, True]
    assert [token.is_sent_start for token in doc] == [True, False, False, False, False] * 2
    assert not doc.has_annotation("DEP")


def test_held_out_sentences_are_dropped_from_training(corpus):
    docs = load(corpus / "nerkor/train/news.spacy")
    assert [len(list(doc.sents)) for doc in docs] == [10, 2, 1]
    assert {s.text for doc in docs for s in doc.sents} == {"Nagy Éva orvos volt.", "Fúj."}
    assert load(corpus / "nerkor/test/web.spacy")[0].text == "Havazik."


@pytest.mark.parametrize(("part", "year"), [("train", 2019), ("unseen", 2020)])
def test_sittings_are_split_by_year_and_interruptions_mended(corpus, part, year):
    text = (corpus / f"parlamint/{part}.txt").read_text("utf-8")
    assert text == f"Ez {year}. A híd elkészült, átadtuk.\nKöszönöm a szót.\n"


def test_conversion_repeats_exactly(downloads, corpus, tmp_path):
    convert(downloads, tmp_path)
    files = [path.relative_to(corpus) for path in corpus.rglob("*.*")]
    assert Path("turkish/test.spacy") in files
    assert all((tmp_path / path).read_bytes() == (corpus / path).read_bytes() for path in files)


def test_a_short_row_is_reported_with_its_line(tmp_path):
    write_columns(tmp_path / "a.conllup", plain("Esik") + "Fúj fúj VERB\n")
    with pytest.raises(ValueError, match=r"a\.conllup:3: expected 7 columns, found 3"):
        nerkor.read_sentences(tmp_path / "a.conllup")


@pytest.mark.skipif(not os.environ.get("HUDEP_MIRROR"), reason="needs the corpora")
def test_converted_tags_agree_with_the_treebanks_dev_part(tmp_path):
    convert(Path(os.environ["HUDEP_MIRROR"]), tmp_path)
    tags = defaultdict(Counter)
    for path in (tmp_path / "nerkor/train").iterdir():
        for doc in load(path):
            for form, *tag in doc.to_array(["ORTH", "POS", "MORPH"]).tolist():
                tags[form][tuple(tag)] += 1
    # No rule can be run on the treebank, so compare the forms whose tag hardly depends on context.
    agreements = [
        usual == tuple(tag)
        for doc in load(tmp_path / "ud/dev.spacy")
        for form, *tag in doc.to_array(["ORTH", "POS", "MORPH"]).tolist()
        for usual, count in tags[form].most_common(1)
        if usual[0] and count >= 0.95 * tags[form].total()
    ]
    agreement = sum(agreements) / len(agreements)
    print(f"{agreement:.1%} of {len(agreements)} words")
    assert len(agreements) > 5000 and agreement > 0.98
