"""No result depends on earlier calls or on earlier weights, and damaged files do not load."""

import pickle
import shutil

import numpy
import pytest
import spacy
from spacy.tokens import Doc, Token

from spacy_hudep import SHIPPED_PIPELINE
from spacy_hudep.annotations import iob
from spacy_hudep.vectors.subwords import Subwords
from tests.toy import EMBED, ENCODER, analysis, examples

TEXT = "A tûzoltók elõször a gyûrûket keresték. Kovács Anna ke\u0301so\u030bn érkezett."
CLEAN, TYPED = ({"@misc": f"spacy_hudep.{name}Spelling.v1"} for name in ("Clean", "Typed"))


def encoder(language="hu", factory="hudep_encoder", model=ENCODER):
    nlp = spacy.blank(language)
    nlp.add_pipe(factory, "encoder", config={"model": model})
    nlp.initialize(lambda: examples(nlp))
    return nlp


@pytest.mark.parametrize("way", ["set_param", "in place", "use_params"])
def test_predictions_follow_a_change_of_any_weight(way):
    nlp = encoder()
    model, docs = nlp.get_pipe("encoder").model, [nlp.make_doc(TEXT)]
    random = numpy.random.default_rng(0)
    for node, name in [(layer, key) for layer in model.walk() for key in layer.param_names]:
        [before], old = model.predict(docs), node.get_param(name)
        new = old + random.normal(0, 0.1, old.shape).astype("float32")
        if way == "in place":
            old[:] = new
        with model.use_params({(node.id, name): new} if way == "use_params" else {}):
            if way != "use_params":
                node.set_param(name, old if way == "in place" else new)
            [after] = model.predict(docs)
            for copy in (model.copy(), pickle.loads(pickle.dumps(model))):
                assert numpy.array_equal(after, copy.predict(docs)[0]), (node.name, name)
        assert not numpy.array_equal(after, before)
        assert numpy.array_equal(model.predict(docs)[0], before if way == "use_params" else after)


def test_a_doc_of_another_language_is_read_as_hungarian_and_leaves_no_trace():
    nlp = spacy.load("spacy_hudep")
    doc = nlp.make_doc(TEXT)
    words, spaces = [token.text for token in doc], [bool(token.whitespace_) for token in doc]
    foreign = nlp(Doc(spacy.blank("xx").vocab, words, spaces))
    expected = spacy.load("spacy_hudep")(TEXT)
    for found in (foreign, nlp(TEXT)):
        assert analysis(found) == analysis(expected)
        assert numpy.array_equal(found.tensor, expected.tensor)


def test_nor_does_it_in_one_of_spacys_components():
    nlp = encoder(factory="tok2vec", model=EMBED)
    nlp(Doc(spacy.blank("xx").vocab, ["tûz"]))
    assert numpy.array_equal(nlp("tûz").tensor, nlp("tűz").tensor)


@pytest.mark.parametrize(
    ("language", "spelling", "is_cleaned"),
    [("hu", None, True), ("xx", None, False), ("hu", TYPED, False), ("xx", CLEAN, True)],
)
def test_the_config_chooses_the_spelling(language, spelling, is_cleaned, tmp_path):
    encoder(language, model={**EMBED, "spelling": spelling}).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    first, second = nlp(Doc(nlp.vocab, ["tûz", "tűz"], sent_starts=[True, False])).tensor
    assert numpy.array_equal(first, second) == is_cleaned


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    spacy.load("spacy_hudep", exclude=["tok2vec", "morphologizer", "parser", "ner"]).to_disk(folder)
    return folder


@pytest.mark.parametrize(
    "name", ["senter/model", "lemmatizer/rules.npz", "vocab/subwords", "vocab/stems"]
)
def test_a_file_with_a_zeroed_stretch_is_named(saved, name, tmp_path):
    file = shutil.copytree(saved, tmp_path / "copy") / name
    data = bytearray(file.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 16] = bytes(16)
    file.write_bytes(data)
    with pytest.raises(ValueError, match=f"copy.{file.parent.name}.*truncated"):
        spacy.load(tmp_path / "copy")


@pytest.mark.parametrize("name", ["subwords", "stems"])
def test_a_missing_table_is_named(name, tmp_path):
    (shutil.copytree(SHIPPED_PIPELINE, tmp_path / "copy") / "vocab" / name).unlink()
    with pytest.raises(FileNotFoundError, match=f"vocab.+{name}"):
        spacy.load(tmp_path / "copy")


def test_the_checksum_of_a_subword_table_covers_all_of_it():
    def checksum(pieces="a\nb", scores=(0, 0), last=0, scale=1.0):
        vectors = numpy.array([[0, 0], [0, last]], "int8")
        return Subwords(pieces, numpy.array(scores, "float32"), vectors, scale).checksum

    changes = [{}, {"pieces": "a\nc"}, {"scores": (0, 1)}, {"last": 1}, {"scale": 2.0}]
    assert len({checksum(**change) for change in changes}) == len(changes)


def test_the_iob_codes_are_spacys():
    codes = iob.IOB_UNSET, iob.IOB_INSIDE, iob.IOB_OUTSIDE, iob.IOB_BEGIN
    assert [Token.iob_strings()[code] for code in codes] == ["", "I", "O", "B"]
