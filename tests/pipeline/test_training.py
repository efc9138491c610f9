"""Training our components from Python, alone and around a shared encoder."""

import pickle
from pathlib import Path

import numpy
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_hudep.transitions.systems import SYSTEMS
from tests.toy import ENCODER, LISTENER, SENTENCES, analysis, arcs, examples, gold_doc, train

STOCK_ENCODER = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    **dict(width=64, depth=1, embed_size=200, window_size=1, maxout_pieces=2),
    **dict(subword_features=True, pretrained_vectors=None),
}


def parser_alone(encoder=ENCODER, **settings):
    nlp = spacy.blank("xx")
    nlp.add_pipe("hudep_parser", config={"model": {"tok2vec": encoder}, **settings})
    return nlp


def around_encoder(factory="hudep_encoder", encoder=ENCODER):
    nlp = spacy.blank("xx")
    nlp.add_pipe("hudep_senter", "senter")
    nlp.add_pipe(factory, "tok2vec", config={"model": encoder})
    for name in ("morphologizer", "parser", "ner"):
        nlp.add_pipe(f"hudep_{name}", name, config={"model": {"tok2vec": LISTENER}})
    return nlp


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_learns_trees_and_sentences(system):
    nlp = train(parser_alone(system=system))
    gold = gold_doc(nlp.vocab)
    parsed = nlp(gold.text)
    assert [sentence.text for sentence in parsed.sents] == [s.text for s in gold.sents]
    projective = len(gold) if system == "list_nonprojective" else 9
    assert arcs(parsed)[:projective] == arcs(gold)[:projective]


def test_a_stock_encoder_of_its_own_never_sees_whitespace():
    nlp = train(parser_alone(STOCK_ENCODER))
    gold = gold_doc(nlp.vocab)
    assert arcs(nlp("\n" + gold.text.replace(" ", "   "))) == arcs(gold)


@pytest.mark.parametrize("encoder", [("hudep_encoder", ENCODER), ("tok2vec", STOCK_ENCODER)])
def test_listeners_learn_and_survive_saving(encoder, tmp_path):
    nlp = train(around_encoder(*encoder))
    gold = gold_doc(nlp.vocab)
    doc = nlp(gold.text)
    assert arcs(doc) == arcs(gold)
    for ours, theirs in zip(doc, gold, strict=True):
        assert (ours.pos_, ours.tag_, ours.morph) == (theirs.pos_, theirs.pos_, theirs.morph)
        assert (ours.ent_iob_, ours.ent_type_) == (theirs.ent_iob_, theirs.ent_type_)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    from_bytes = around_encoder(*encoder).from_bytes(nlp.to_bytes())
    for copy in (loaded, from_bytes, pickle.loads(pickle.dumps(loaded))):
        assert analysis(copy(gold.text)) == analysis(doc)


def test_a_replaced_listener_needs_no_shared_encoder(tmp_path):
    nlp = train(around_encoder())
    nlp.replace_listeners("tok2vec", "parser", ["model.tok2vec"])
    nlp.to_disk(tmp_path)
    alone = spacy.load(tmp_path, exclude=["tok2vec", "morphologizer", "ner"])
    assert arcs(alone(gold_doc(nlp.vocab).text)) == arcs(gold_doc(nlp.vocab))


@pytest.mark.parametrize("name", ["morphologizer", "parser", "ner", "ontonotes"])
def test_our_config_has_each_listener_where_users_replace_it(name):
    config = spacy.util.load_config(Path(__file__).parents[2] / "configs/pipeline.cfg")
    assert config["components"][name]["model"]["tok2vec"]["upstream"] == "tok2vec"


def test_a_recognizer_keeps_its_own_layers_when_its_listener_is_replaced(tmp_path):
    nlp = around_encoder()
    model = {"@architectures": "spacy_hudep.EntityCRF.v2", "tok2vec": LISTENER, "context_width": 64}
    nlp.replace_pipe("ner", "hudep_ner", config={"model": model})
    text = gold_doc(train(nlp).vocab).text
    expected = [(entity.text, entity.label_) for entity in nlp(text).ents]
    nlp.replace_listeners("tok2vec", "ner", ["model.tok2vec"])
    nlp.to_disk(tmp_path)
    alone = spacy.load(tmp_path, exclude=["tok2vec", "morphologizer", "parser"])
    assert expected and [(entity.text, entity.label_) for entity in alone(text).ents] == expected


def test_the_encoder_learns_from_a_batch_that_has_nothing_for_its_last_listener():
    nlp = train(around_encoder(), steps=0)
    reference = Doc(nlp.vocab, ["Anna", "eszik"], pos=["PROPN", "VERB"], morphs=["Case=Nom", ""])
    losses = nlp.update([Example(nlp.make_doc("Anna eszik"), reference)], sgd=False)
    assert losses["ner"] == losses["parser"] == 0
    nodes = [node for node in nlp.get_pipe("tok2vec").model.walk() if node.name == "dense"]
    assert all(numpy.abs(node.get_grad("W")).sum() > 0 for node in nodes)


def test_it_learns_from_differently_tokenized_examples():
    nlp = parser_alone()
    gold = gold_doc(nlp.vocab, SENTENCES[1:2])
    other = Doc(nlp.vocab, ["Kis", "Pál", "Eger", "ben", "lakik", "."])
    train(nlp, [Example(other, gold)])
    parsed = arcs(nlp(other.copy()))
    assert parsed[:2] + parsed[4:] == arcs(gold)[:2] + arcs(gold)[3:]


def test_an_unparsed_reference_does_not_spoil_the_score():
    nlp = train(parser_alone())
    unparsed = Example(nlp.make_doc("a b c d e f"), nlp.make_doc("a b c d e f"))
    assert nlp.evaluate([unparsed, *examples(nlp)])["dep_las"] == 1


def test_a_label_that_initialization_did_not_see_is_added():
    nlp = train(parser_alone(), steps=0)
    gold = gold_doc(nlp.vocab, ["jó/ADJ/2/amod/O bor/NOUN/0/ROOT/O"])
    nlp.update([Example(nlp.make_doc(gold.text), gold)])
    assert "amod" in nlp.get_pipe("hudep_parser").labels


@pytest.mark.parametrize(
    ("language", "settings"),
    [
        ("en", {}),
        ("hu", {"system": "arc_eager"}),
        ("hu", {"model": {"label_width": 16}}),
        ("hu", {"model": {"boundaries": None}}),
        ("hu", {"model": {"tok2vec": ENCODER}}),
        ("hu", {"model": {"tok2vec": LISTENER}}),
        ("hu", {"model": {"tok2vec": {"embed": {"subwords": False}}}}),
    ],
)
def test_a_parser_that_is_not_the_shipped_one_says_how_to_train_it(language, settings):
    nlp = spacy.blank(language)
    nlp.add_pipe("hudep_parser", config=settings)
    with pytest.raises(ValueError, match="hudep config parser"):
        nlp("A text.")


def test_nan_weights_still_give_one_labelled_tree_a_sentence():
    nlp = train(parser_alone(), steps=0)
    for node in nlp.get_pipe("hudep_parser").model.walk():
        for name in node.param_names:
            node.set_param(name, node.get_param(name) * numpy.nan)
    doc = nlp(gold_doc(nlp.vocab).text)
    for sentence in doc.sents:
        assert [word.dep_ for word in sentence].count("ROOT") == 1
        assert len(list(sentence.root.subtree)) == len(sentence)
    assert all(word.dep_ for word in doc)
