"""A toy treebank, small models and a finite-difference check, for tests that train."""

import numpy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import fix_random_seed

from spacy_hudep.training.adam import build_lazy_adam_v1

# word/POS/head/label/entity, with heads counted from 1. The third tree has crossing arcs.
SENTENCES = [
    "Anna/PROPN/3/nsubj/B-PER almát/NOUN/3/obj/O eszik/VERB/0/ROOT/O ./PUNCT/3/punct/O",
    "Kis/PROPN/4/nsubj/B-PER Pál/PROPN/1/flat/I-PER Egerben/PROPN/4/obl/B-LOC "
    "lakik/VERB/0/ROOT/O ./PUNCT/4/punct/O",
    "A/DET/2/det/O tetőt/NOUN/5/obj/O meg/ADV/5/compound/O kell/VERB/0/ROOT/O "
    "javítani/VERB/4/xcomp/O ./PUNCT/4/punct/O",
]
EMBED = {
    "@architectures": "spacy_hudep.SpellingEmbed.v1",
    "width": 64,
    "hash_rows": 512,
    "hash_width": 16,
    "feature_dropout": 0.0,
    "subwords": True,
}
ENCODER = {
    "@architectures": "spacy_hudep.SentenceLSTM.v1",
    "depth": 1,
    "group_size": 32,
    "embed": EMBED,
}
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 64, "upstream": "*"}


def gold_doc(vocab, sentences=SENTENCES):
    rows = []
    for sentence in sentences:
        start = len(rows)
        for word, pos, head, label, entity in (item.split("/") for item in sentence.split()):
            position = start + int(head) - 1 if int(head) else len(rows)
            rows.append((word, pos, position, label, entity))
    words, pos, heads, deps, ents = map(list, zip(*rows, strict=True))
    spaces = [following != "." for following in words[1:]] + [False]
    morphs = ["Case=Nom" if tag == "PROPN" else "" for tag in pos]
    return Doc(vocab, words, spaces, pos=pos, morphs=morphs, heads=heads, deps=deps, ents=ents)


def examples(nlp):
    docs = [gold_doc(nlp.vocab), gold_doc(nlp.vocab, SENTENCES[::-1])]
    return [Example(nlp.make_doc(doc.text), doc) for doc in docs]


def train(nlp, data=None, steps=60):
    fix_random_seed(0)
    data = data or examples(nlp)
    nlp.initialize(lambda: data)
    optimizer = build_lazy_adam_v1(0.01)
    for _ in range(steps):
        nlp.update(data, sgd=optimizer)
    return nlp


def arcs(doc):
    return [(word.text, word.head.text, word.dep_) for word in doc if not word.is_space]


def analysis(doc):
    return [
        (t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), t.head.i, t.dep_, t.ent_iob_, t.ent_type_)
        + (t.is_sent_start,)
        for t in doc
    ]


def write_transformer(folder):
    """A tiny BERT with random weights, whose pieces are the letters of the toy treebank."""
    import transformers

    letters = sorted(set(gold_doc(Vocab()).text) - {" "})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
    folder.mkdir()
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    sizes = dict(hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=32)
    config = transformers.BertConfig(vocab_size=len(pieces), max_position_embeddings=68, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}')


def check_gradients(model, run):
    """`run()` returns a loss and a function that backpropagates it. Checks every parameter."""
    random = numpy.random.default_rng(0)
    parameters = [(node, name) for node in model.walk() for name in node.param_names]
    for node, name in parameters:
        value = node.get_param(name).astype("float64")
        node.set_param(name, value + random.normal(0, 0.1, value.shape))

    def loss():
        numpy.random.seed(0)  # The same dropout masks every time.
        return run()

    loss()[1]()
    assert parameters
    for node, name in parameters:
        value, gradient = node.get_param(name), node.get_grad(name)
        direction = random.normal(size=value.shape)
        ends = []
        for step in (1e-6, -1e-6):
            node.set_param(name, value + step * direction)
            ends.append(loss()[0])
        node.set_param(name, value)
        measured, claimed = (ends[0] - ends[1]) / 2e-6, (gradient * direction).sum()
        assert abs(measured) > 1e-6, (node.name, name)
        assert abs(measured - claimed) <= 2e-3 * abs(measured) + 1e-4, (node.name, name)
