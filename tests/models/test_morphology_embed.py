import pickle
import sys

import numpy
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry
from thinc.api import SGD, fix_random_seed

from spacy_hudep.training.tagged import tagged_copy

build = registry.architectures.get("spacy_hudep.MorphologyEmbed.v1")
NOUNS = ["kutya", "macska", "postás", "tanár"]


def sentence(vocab, subject="kutya", thing="macska", case="Acc"):
    return Doc(
        vocab,
        words=["A", subject, "látja", thing + "t"],
        lemmas=["a", subject, "lát", thing],
        pos=["DET", "NOUN", "VERB", "NOUN"],
        tags=["T", "N", "V", "N"],
        morphs=["Definite=Def", "Case=Nom", "", f"Case={case}"],
        heads=[1, 2, 2, 2],
        deps=["det", "nsubj", "ROOT", "obj"],
    )


@pytest.fixture
def vocab():
    fix_random_seed(0)
    return spacy.blank("hu").vocab


@pytest.fixture
def docs(vocab):
    return [sentence(vocab, subject, thing) for subject in NOUNS for thing in NOUNS]


def test_each_kind_of_annotation_fills_its_own_columns(vocab, docs):
    model = build(form_width=2, lemma_width=3, pos_width=4, tag_width=5, morph_width=6)
    assert model.get_dim("nO") == 20
    model.initialize(X=docs)
    (before,) = model.predict([sentence(vocab)])
    changes = [("lemma_", "tanár", 2, 5), ("pos_", "VERB", 5, 9), ("tag_", "V", 9, 14)]
    for attribute, value, first, end in changes:
        doc = sentence(vocab)
        setattr(doc[1], attribute, value)
        changed = numpy.argwhere(model.predict([doc])[0] != before).tolist()
        assert changed == [[1, column] for column in range(first, end)]


def test_unseen_descriptions_missing_annotation_and_empty_input(vocab, docs):
    model = build(morph_width=4, word2vec_epochs=2).initialize(
        X=[*docs, sentence(vocab, case="Ter")]
    )
    inputs = [
        sentence(vocab, case="Ill"),
        sentence(vocab, case="Ter"),
        Doc(vocab, ["ma"]),
        Doc(vocab),
    ]
    unseen, rare, missing, empty = model.predict(inputs)
    assert unseen[3].any() and numpy.array_equal(unseen[3], rare[3])
    assert unseen[2].any(), "having no features differs from having no annotation"
    assert not missing.any()
    assert empty.shape == (0, 4)
    assert model.predict([]) == []


def test_an_unset_fine_tag_reads_as_the_pos(vocab):
    words, tags = ["Péter", "fut"], ["PROPN", "VERB"]
    converted = Doc(vocab, words, pos=tags, tags=tags)
    model = build(tag_width=4).initialize(X=[converted] * 2)
    assert numpy.array_equal(*model.predict([converted, Doc(vocab, words, pos=tags)]))


def test_gradient_reaches_the_right_rows_of_each_table(docs):
    model = build(form_width=2, pos_width=3).initialize(X=docs)
    Ys, backprop = model.begin_update(docs[:2])
    dYs = [numpy.random.normal(size=Y.shape).astype("f") for Y in Ys]
    backprop(dYs)
    for table in model.layers:
        before = numpy.vdot(model.predict(docs[:2]), dYs)
        step = numpy.random.normal(size=table.get_param("E").shape).astype("f")
        table.set_param("E", table.get_param("E") + step)
        change = numpy.vdot(model.predict(docs[:2]), dYs) - before
        assert change == pytest.approx(numpy.vdot(step, table.get_grad("E")), abs=1e-3)


@pytest.mark.parametrize("frozen", [True, False])
def test_pretrained_vectors_change_only_when_tuned(docs, frozen):
    model = build(pos_width=4, word2vec_epochs=2, frozen=frozen).initialize(X=docs)
    Ys, backprop = model.begin_update(docs)
    backprop(Ys)
    model.finish_update(SGD(0.1))
    assert numpy.array_equal(model.predict(docs), Ys) == frozen


def test_word2vec_puts_words_with_the_same_neighbours_together(vocab):
    # Many rare fillers keep Word2Vec from dropping these words as too frequent.
    docs = [
        Doc(vocab, [f"{group}{n % 7}", f"{group}{name}", f"{group}{n % 5 + 10}"])
        for group in "abcdefghij"
        for name in "xy"
        for n in range(35)
    ]
    model = build(form_width=8, word2vec_epochs=40).initialize(X=docs)
    (vectors,) = model.predict([Doc(vocab, ["ax", "ay", "bx", "cy", "dx"])])
    distances = numpy.linalg.norm(vectors[1:] - vectors[0], axis=1)
    assert distances[0] < 0.75 * distances[1:].min()


def test_seeded_pretraining_repeats(docs):
    def vectors(seed):
        fix_random_seed(seed)
        return build(form_width=4, word2vec_epochs=3).initialize(X=docs).predict(docs)

    assert numpy.array_equal(vectors(1), vectors(1))
    assert not numpy.array_equal(vectors(1), vectors(2))


def test_joined_with_another_embedder(docs):
    hashed = registry.architectures.get("spacy.MultiHashEmbed.v2")(8, ["NORM"], [100], False)
    model = build(pos_width=3, embed=hashed)
    model.initialize(X=docs)
    Ys, backprop = model.begin_update(docs[:2])
    backprop(Ys)
    assert numpy.allclose(model.predict(docs)[0][:, 3:], hashed.predict(docs)[0])
    assert all(node.has_grad("E") for node in model.walk() if "E" in node.param_names)


def test_a_stock_parser_learns_from_it_and_loads_without_gensim_or_corpus(
    docs, tmp_path, monkeypatch
):
    DocBin(docs=docs).to_disk(corpus := tmp_path / "train.spacy")
    embed = {
        "@architectures": "spacy_hudep.MorphologyEmbed.v1",
        "morph_width": 8,
        "word2vec_epochs": 2,
        "frozen": True,
        "corpus": str(corpus),
    }
    nlp = spacy.blank("hu")
    nlp.add_pipe("parser", config={"min_action_freq": 1, "model": {"tok2vec": embed}})
    references = [sentence(nlp.vocab, subject) for subject in NOUNS]
    examples = [Example(tagged_copy(doc), doc) for doc in references]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(30):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path / "model")

    corpus.unlink()
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    for loaded in (spacy.load(tmp_path / "model"), pickle.loads(pickle.dumps(nlp))):
        doc = loaded(tagged_copy(sentence(loaded.vocab, "elefánt", "zsiráf")))
        assert [token.dep_ for token in doc] == ["det", "nsubj", "ROOT", "obj"]


def test_settings_that_cannot_work_are_refused(vocab, docs, monkeypatch):
    with pytest.raises(ValueError, match="positive width"):
        build()
    with pytest.raises(ValueError, match="stay random"):
        build(pos_width=4, frozen=True)
    with pytest.raises(ValueError, match="TaggedCorpus"):
        build(pos_width=4, word2vec_epochs=1).initialize(X=[Doc(vocab, ["nincs", "címke"])])
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(ImportError, match=r"spacy_hudep\[train\]"):
        build(pos_width=4, word2vec_epochs=1).initialize(X=docs)


def test_a_parser_reads_predicted_tags_beside_a_shared_encoder():
    text = "A szomszéd kutyája tegnap elásta a papucsomat."
    nlp = spacy.load("spacy_hudep", exclude=["lemmatizer", "parser", "ner", "ontonotes"])
    examples = [Example(nlp.make_doc(text), spacy.load("spacy_hudep")(text))]
    listener = nlp.get_pipe_config("morphologizer")["model"]["tok2vec"]
    embed = {"@architectures": "spacy_hudep.MorphologyEmbed.v1", "pos_width": 8, "embed": listener}
    parser = nlp.add_pipe("hudep_parser", config={"model": {"tok2vec": embed}})
    parser.initialize(lambda: examples, nlp=nlp)
    optimizer, annotating = nlp.resume_training(), ["tok2vec", "morphologizer"]
    losses = [nlp.update(examples, sgd=optimizer, annotates=annotating) for _ in range(20)]
    assert losses[-1]["hudep_parser"] < losses[0]["hudep_parser"] / 2
