import pytest
import spacy
from spacy.tokens import Doc

from spacy_hudep.hungarian.language import equip


def parsed(vocab, rows, tagged=True):
    """Build a document from rows of form/tag/head/label[/lemma], with heads counted from 0."""
    fields = [row.replace("↵", "\n").split("/") for row in rows.split()]
    return Doc(
        vocab,
        words=[row[0] for row in fields],
        pos=[row[1] for row in fields] if tagged else None,
        heads=[int(row[2]) for row in fields],
        deps=[row[3] for row in fields],
        lemmas=[row[-1] if len(row) > 4 else row[0] for row in fields],
    )


POSSESSOR = """A/DET/1/det szomszéd/NOUN/3/nmod:att fekete/ADJ/3/amod:att kutyája/NOUN/4/nsubj
    kergette/VERB/4/ROOT őt/PRON/4/obj"""
CHUNKS = {
    POSSESSOR: ["A szomszéd fekete kutyája", "őt"],
    "Kiss/PROPN/3/nsubj ↵/SPACE/0/dep Anna/PROPN/0/flat:name orvos/NOUN/3/ROOT ↵/SPACE/3/dep": [
        "Kiss \n Anna",
        "orvos",
    ],
    "diót/NOUN/0/ROOT ,/PUNCT/2/punct almát/NOUN/0/conj és/CCONJ/4/cc sót/NOUN/0/conj": [
        "diót",
        "almát",
        "sót",
    ],
    """a/DET/3/det Pécsen/PROPN/2/obl vett/ADJ/3/amod:att ház/NOUN/5/obl mögött/ADP/3/case
    áll/VERB/5/ROOT""": ["a Pécsen vett ház"],
    "a/DET/2/det „/PUNCT/2/punct Nyugat/PROPN/2/ROOT ”/PUNCT/2/punct": ["a „ Nyugat ”"],
    # The possessor's arc crosses the root's.
    "Annának/PROPN/3/nmod:att elveszett/VERB/1/ROOT a/DET/3/det kulcsa/NOUN/1/nsubj": [
        "Annának",
        "a kulcsa",
    ],
}


@pytest.mark.parametrize("rows", CHUNKS)
def test_noun_chunks(blank, rows):
    assert [chunk.text for chunk in parsed(blank.vocab, rows).noun_chunks] == CHUNKS[rows]


def test_chunks_of_a_span_and_without_tags(blank):
    doc = parsed(blank.vocab, POSSESSOR, tagged=False)
    assert [chunk.text for chunk in doc.noun_chunks] == CHUNKS[POSSESSOR]
    assert [(chunk.text, chunk.label_) for chunk in doc[4:].noun_chunks] == [("őt", "NP")]


def test_chunks_need_a_parse(blank):
    assert list(blank("").noun_chunks) == []
    with pytest.raises(ValueError, match="E029"):
        list(blank("a ház").noun_chunks)


def test_treebank_chunks_are_disjoint_and_cover_the_nouns(treebank):
    covered = []
    for doc in treebank:
        inside = [token.i for chunk in doc.noun_chunks for token in chunk]
        assert inside == sorted(set(inside))
        assert all(chunk.end <= chunk[0].sent.end for chunk in doc.noun_chunks)
        covered += [token.i in inside for token in doc if token.pos_ in ("NOUN", "PROPN")]
    assert sum(covered) > 0.99 * len(covered)


@pytest.mark.parametrize(
    ("rows", "lemmas"),
    [
        ("hozta/VERB/0/ROOT/hoz vissza/ADV/0/compound:preverb", "visszahoz vissza"),
        (
            "Meg/PART/2/compound:preverb/meg kell/VERB/1/ROOT javítani/VERB/1/nsubj/javít",
            "meg kell megjavít",
        ),
        ("jött/VERB/0/ROOT/jön le\u0301tre/NOUN/0/compound:preverb/lét", "létrejön lét"),
        ("nézett/VERB/0/ROOT/néz rám/PRON/0/compound:preverb/én", "ránéz én"),
        ("ment/VERB/0/ROOT/megy neki/PRON/0/compound:preverb/ő", "nekimegy ő"),
        ("megy/VERB/0/ROOT haza/ADV/0/advmod", "hazamegy haza"),
        ("Tovább/ADV/2/advmod kell/VERB/1/ROOT írni/VERB/1/xcomp/ír", "Tovább kell továbbír"),
        ("akadt/VERB/0/ROOT/akad fenn/ADV/0/advmod:locy", "fennakad fenn"),
        ("lakik/VERB/0/ROOT fenn/ADV/0/advmod:locy", "lakik fenn"),
        ("ért/VERB/0/ROOT egyet/NUM/0/obj/egy", "egyetért egy"),
        ("kér/VERB/0/ROOT egyet/NUM/0/obj/egy", "kér egy"),
        ("tovább/ADV/1/advmod tart/VERB/1/ROOT", "tovább tart"),
        ("elindul/VERB/0/ROOT haza/ADV/0/advmod", "elindul haza"),
    ],
)
def test_full_lemma(blank, rows, lemmas):
    assert [token._.full_lemma for token in parsed(blank.vocab, rows)] == lemmas.split()


def test_equip_serves_a_stock_pipeline_and_can_be_repeated():
    vocab = spacy.blank("hu").vocab
    equip(vocab)
    equip(vocab)
    assert len(list(parsed(vocab, POSSESSOR).noun_chunks)) == 2
