import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs
from spacy.util import registry

make_reader = registry.readers.get("spacy_hudep.TaggedCorpus.v1")

# The first sentence has a crossing arc; the tags and labels are not universal ones.
TREEBANK = """\
1 Látni lát _ Vmn _ 4 INF _ _
2 ma ma _ Rx _ 3 TLOCY _ _
3 akarom akar _ Vmip Num=s|Per=1 0 ROOT _ _
4 menni megy _ Vmn _ 3 INF _ _

1 Jó jó _ Afp Cas=n 0 ROOT _ SpaceAfter=No
2 ! ! _ ! _ 1 PUNCT _ _

""".replace(" ", "\t")


@pytest.fixture
def path(tmp_path):
    DocBin(docs=conllu_to_docs(TREEBANK, no_print=True)).to_disk(path := tmp_path / "a.spacy")
    return path


def described(doc):
    return [(t.text_with_ws, t.lemma_, t.tag_, str(t.morph), t.is_sent_start) for t in doc]


def test_the_input_has_everything_but_the_tree(path):
    (example,) = make_reader(path)(spacy.blank("hu"))
    assert described(example.predicted) == described(example.reference)
    assert described(example.predicted)[2] == ("akarom ", "akar", "Vmip", "Num=s|Per=1", False)
    assert len(list(example.predicted.sents)) == 2
    assert not example.predicted.has_annotation("DEP")
    assert [token.head.i for token in example.predicted] == list(range(6))


def test_single_sentences_keep_their_trees(path):
    examples = list(make_reader(path.parent, single_sentences=True)(spacy.blank("hu")))
    assert [[token.head.i for token in e.reference] for e in examples] == [[3, 2, 2, 2], [0, 0]]
    assert all(described(e.predicted) == described(e.reference) for e in examples)


def test_an_unset_path_is_named():
    with pytest.raises(ValueError, match="--paths.train"):
        make_reader(None)
