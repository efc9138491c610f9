"""A last training of one component alone, on its own corpus, with the encoder left as it is."""

from collections.abc import Sequence
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch

from ..annotations.copies import bare_copy
from .adam import build_lazy_adam_v1

EPOCHS, PEAK_RATE = 2, 0.0008
_DOCS_PER_STEP, _DROPOUT = 7, 0.2


def train_alone(nlp: Language, name: str, references: Sequence[Doc]) -> None:
    """The learning rate falls to zero."""
    fix_random_seed(0)
    random, optimizer = Random(0), build_lazy_adam_v1(PEAK_RATE)
    docs = [doc for _ in range(EPOCHS) for doc in random.sample(references, len(references))]
    batches = list(minibatch(docs, _DOCS_PER_STEP))
    with nlp.select_pipes(enable=name):
        for step, batch in enumerate(batches):
            optimizer.learn_rate = PEAK_RATE * (1 - step / len(batches))
            examples = [Example(bare_copy(doc), doc) for doc in batch]
            nlp.update(examples, drop=_DROPOUT, sgd=optimizer)
