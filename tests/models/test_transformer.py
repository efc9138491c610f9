"""The teacher's parts, on a tiny transformer with random weights."""

from itertools import product

import numpy
import pytest
import spacy

from spacy_hudep.models.spanning_tree import best_tree
from tests.toy import LISTENER, analysis, arcs, gold_doc, train, write_transformer

pytest.importorskip("ufal.chu_liu_edmonds")
transformers = pytest.importorskip("transformers")


def is_tree(heads):
    ends = list(heads)
    for _ in heads:
        ends = [heads[word] for word in ends]
    return len(set(ends)) == 1 and heads[ends[0]] == ends[0]


@pytest.mark.parametrize("seed", range(10))
def test_the_spanning_tree_is_the_best_with_one_root(seed):
    scores = numpy.random.default_rng(seed).normal(size=(4, 4)) + numpy.eye(4)
    trees = filter(is_tree, product(range(4), repeat=4))
    assert tuple(best_tree(scores)) == max(trees, key=lambda tree: scores[range(4), tree].sum())
    assert is_tree(best_tree(scores * numpy.nan))


def test_it_learns_windows_long_sentences_and_loads_without_its_source(tmp_path):
    write_transformer(source := tmp_path / "source")
    nlp = spacy.blank("hu")
    encoder = {"@architectures": "spacy_hudep.Transformer.v1", "name": str(source), "width": 64}
    encoder.update(learn_rate_scale=0.3, bfloat16=False, frozen_layers=1)
    nlp.add_pipe("hudep_encoder", "tok2vec", config={"model": encoder})
    classifier = {"@architectures": "spacy_hudep.SpanningTreeClassifier.v1", "hidden_width": 32}
    nlp.add_pipe("hudep_parser", config={"model": {"tok2vec": LISTENER, "classifier": classifier}})
    gold = gold_doc(train(nlp).vocab)
    assert arcs(nlp(gold.text)) == arcs(gold)

    nlp.to_disk(tmp_path / "saved")
    source.rename(tmp_path / "gone")
    long = "a tetőt § meg " * 40
    doc = spacy.load(tmp_path / "saved")(long)
    assert analysis(doc) == analysis(nlp(long))
    assert doc.tensor.any(axis=1).all()


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta"])
def test_sentences_that_share_a_row_get_the_vectors_they_get_apart(kind, monkeypatch):
    from tokenizers import Tokenizer, models, pre_tokenizers

    from spacy_hudep.layers import transformer

    tokenizer = Tokenizer(models.WordLevel({x: n for n, x in enumerate("<_>?abcdef")}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    sizes = dict(hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=16)
    config = transformers.AutoConfig.for_model(kind, vocab_size=10, pad_token_id=1, **sizes)
    module = transformer.WordTransformer(8, bfloat16=False, frozen_layers=0, dropout=False)
    module._assemble(transformers.AutoModel.from_config(config), tokenizer, [0, 2, 1, 3])
    words, starts = list("abcdefedcbaa"), numpy.array([0, 2, 7, 8, 12])
    together = module.eval()(words, starts).detach()
    monkeypatch.setattr(transformer, "_FIRST_POSITIONS", {})
    numpy.testing.assert_allclose(together, module(words, starts).detach(), atol=1e-4)
