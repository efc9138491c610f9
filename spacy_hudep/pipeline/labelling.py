"""The training loop's side of a component that gives words labels."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy
from numpy import ndarray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..annotations.batch import Batch
from ..annotations.gold import Gold
from ..layers.dense import keeping_outputs
from ..models.task import Words, measure_loss
from .component import Component, is_frozen
from .senter import ensure_sentences, read_gold_sentences


class LabellingComponent(Component):
    """A subclass says how labels are read from the reference, sized, and written to Docs.

    loss_weight: its share in the training of a shared encoder.
    """

    def __init__(
        self, vocab: Vocab, model: Model, name: str, scorer: Callable | None, loss_weight: float
    ) -> None:
        super().__init__(vocab, model, name, scorer)
        self.loss_weight = loss_weight
        self.cfg["labels"] = []
        self._other_vocab: Vocab | None = None
        self._has_new_labels = False

    def name_labels(self, reference: Batch) -> tuple[list[str], ndarray]:
        """Return distinct labels, "" for none, and which of them each reference word has."""
        raise NotImplementedError

    def size_output(self, output: Model) -> None:
        raise NotImplementedError

    def read_gold(self, gold: Gold, numbers: ndarray) -> ndarray:
        """What the model is given in training, from each reference word's label number or -1."""
        raise NotImplementedError

    def prepare(self, batch: Batch) -> ndarray | None:
        """Get a batch ready for prediction, and return the model's constraints."""
        if self.model.get_ref("tok2vec").attrs.get("reads_sentences"):
            ensure_sentences(batch, None, self)
        return None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.cfg["labels"])

    def label_strings(self) -> list[str]:
        """The strings that the component writes into Docs."""
        return list(self.labels)

    def add_label(self, label: str) -> int:
        """Make room for a new label, keeping what was learned. Returns 0 if it is known."""
        if label in self.cfg["labels"]:
            return 0
        self.cfg["labels"] = [*self.cfg["labels"], label]
        if self.cfg["trained"]:
            with keeping_outputs(output := self.model.get_ref("output")):
                self.size_output(output)
            self.weights_changed()
            self._other_vocab, self._has_new_labels = None, True
        return 1

    def intern(self, strings: Iterable[str], vocab: Vocab | None = None) -> ndarray:
        """The hashes of strings that must outlive memory zones."""
        add: Any = (self.vocab if vocab is None else vocab).strings.add
        return numpy.array([add(string, allow_transient=False) for string in strings], "uint64")

    def name_values(self, reference: Batch, hashes: ndarray) -> tuple[list[str], ndarray]:
        distinct, which = numpy.unique(hashes, return_inverse=True)
        return [reference[0].vocab.strings[key] for key in distinct.tolist()], which

    def predict(self, docs: Iterable[Doc]) -> tuple[Batch, ndarray | None]:
        self.require_weights()
        batch = Batch(docs)
        if batch and (vocab := batch[0].vocab) is not self.vocab and vocab is not self._other_vocab:
            self.intern(self.label_strings(), vocab)
            self._other_vocab = vocab
        given = self.prepare(batch)
        return batch, self.model.predict(Words(batch, given)) if batch.n_words else None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        validate_examples(examples, f"{type(self).__name__}.update")
        self.require_weights()
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        gold = read_gold_sentences(examples)
        if gold.batch.n_words:
            set_dropout_rate(self.model, drop)
            losses[self.name] += self.learn(gold)
            if sgd:
                self.finish_update(sgd)
        return losses

    def learn(self, gold: Gold) -> float:
        """Add the gradients, and return the loss.

        A batch without gold labels goes through too: a shared encoder waits for its listeners.
        """
        # `spacy train` does not initialize a sourced component, so it meets new labels here.
        for name in sorted(set(self.name_labels(gold.reference)[0]) - {"", *self.cfg["labels"]}):
            self.add_label(name)
        loss, backprop = self.model.begin_update(Words(gold.batch, self._given(gold)))
        backprop(self.loss_weight)
        return loss

    def _given(self, gold: Gold) -> ndarray:
        names, which = self.name_labels(gold.reference)
        known = {label: number for number, label in enumerate(self.cfg["labels"])}
        numbers = numpy.array([known.get(name, -1) for name in names], numpy.int64)
        return self.read_gold(gold, numbers[which])

    def get_loss(self, examples: Iterable[Example], scores: Any = None) -> tuple[float, Any]:
        """The loss, and its gradient for the encoder's vector of each word. Nothing is learned.

        `scores` is not read: the loss of a tree or of a tag sequence needs more than the best one.
        """
        validate_examples(examples, f"{type(self).__name__}.get_loss")
        self.require_weights()
        gold = read_gold_sentences(example.copy() for example in examples)
        if not gold.batch.n_words:
            return 0.0, numpy.zeros((0, self.model.get_ref("tok2vec").get_dim("nO")), "float32")
        return measure_loss(self.model, gold.batch, self._given(gold))

    def finish_update(self, sgd: Optimizer) -> None:
        if self._has_new_labels:
            head = self.model.get_ref("head")
            _forget_resized(head, sgd)
            if (scale := getattr(sgd, "new_label_scale", 1.0)) != 1:
                head.finish_update(partial(sgd, lr_scale=scale))
        super().finish_update(sgd)

    def find_labels(self, examples: Iterable[Example]) -> list[str]:
        found: set[str] = set()
        for group in minibatch(examples, 1000):
            found.update(self.name_labels(Batch(example.reference for example in group))[0])
        return sorted(found - {""})

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        if self.cfg["trained"] and is_frozen(self.name, nlp):
            return
        examples = list(get_examples())
        found = list(labels or self.find_labels(examples))
        if not found:
            self.initialize_without_labels()
            return
        added = [] if self.cfg["trained"] else self.cfg["labels"]
        self.cfg.update(labels=list(dict.fromkeys([*found, *added])), trained=True)
        self._other_vocab = None
        self.size_output(self.model.get_ref("output"))
        self.model.initialize(X=[example.predicted for example in examples])
        self.weights_changed()

    def initialize_without_labels(self) -> Any:
        raise ValueError(
            f"'{self.name}' found no annotation to learn from. Pass annotated examples: "
            "`nlp.initialize(lambda: examples)`."
        )

    def check_output_size(self, size: int) -> None:
        if self.cfg["trained"] and self.model.get_ref("output").get_dim("nO") != size:
            raise ValueError("the labels and the weights differ in number")


def _forget_resized(model: Model, sgd: Optimizer) -> None:
    """Drop the optimizer's memory of the weights that a new label has widened."""
    for node in model.walk():
        for name in node.param_names:
            key, size = (node.id, name), node.get_param(name).size
            for memory in (sgd.mom1, sgd.mom2, sgd.averages or {}):
                if key in memory and memory[key].size != size:
                    del memory[key]
                    sgd.nr_update[key] = 0
