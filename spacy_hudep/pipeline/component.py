"""What our trainable components share: initializing, batching, saving and loading."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy import util
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, NumpyOps

from ..hungarian.language import default_spelling, settle_spelling
from .batching import annotate_in_batches
from .msgpack_hooks import remember_hooks
from .weights import load_weights, save_weights

FORMAT_VERSION = 1
_PARTS = ("cfg", "model")

# On import, so that a spawned worker does it too.
remember_hooks()


def is_frozen(name: str, nlp: Language | None) -> bool:
    """`spacy train` initializes no frozen component, but `spacy debug` asks all of them to."""
    return nlp is not None and name in nlp.config["training"].get("frozen_components", ())


class Component(TrainablePipe):
    """Loading restores the model and the labels. The component's own settings are the config's."""

    def __init__(self, vocab: Vocab, model: Model, name: str, scorer: Callable | None) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg: dict[str, Any] = {"format": FORMAT_VERSION, "trained": False}
        settle_spelling(model, default_spelling(vocab))
        # Our kernels run on the CPU, even after `spacy.prefer_gpu()`.
        for node in model.walk():
            node.ops = NumpyOps()

    def require_weights(self) -> None:
        if not self.cfg["trained"]:
            raise ValueError(
                f"The component '{self.name}' is not trained. Train it with `spacy train`, or "
                "with `nlp.initialize(lambda: examples)` followed by `nlp.update`."
            )

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        if self.cfg["trained"] and is_frozen(self.name, nlp):
            return
        self.model.initialize(X=[example.predicted for example in get_examples()])
        self.cfg["trained"] = True

    def weights_changed(self) -> None:
        """Called after loading, and whenever the labels change."""

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return annotate_in_batches(self, self._annotate, stream, batch_size)

    def _annotate(self, docs: list[Doc]) -> None:
        self.set_annotations(docs, self.predict(docs))

    def _parts(self, exclude: Iterable[str]) -> dict[str, bytes]:
        writers = {
            "cfg": lambda: srsly.json_dumps(self.cfg).encode(),
            "model": lambda: save_weights(self.model),
        }
        return {name: write() for name, write in writers.items() if name not in exclude}

    def _load(self, read: Callable[[str], bytes], exclude: Iterable[str], source: object) -> None:
        try:
            parts = {name: read(name) for name in _PARTS if name not in exclude}
            # srsly's reader would make 0.6355000000000001 of a confidence of 0.6355.
            cfg = json.loads(parts["cfg"]) if "cfg" in parts else None
            if cfg is not None and cfg["format"] != FORMAT_VERSION:
                raise ValueError(f"format {cfg['format']} needs a newer spacy_hudep")
            if cfg and "labels" in self.cfg:
                self.cfg["labels"] = cfg["labels"]
            if cfg and "calibration" in self.cfg:
                self.cfg["calibration"] = cfg.get("calibration")
            if "model" in parts:
                load_weights(self.model, parts["model"])
                self.cfg["trained"] = cfg["trained"] if cfg else True
            self.weights_changed()
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(
                f"Cannot load '{self.name}' from {source}: the files are truncated, or do not "
                f"match the pipeline's config ({error})."
            ) from error

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._parts(exclude))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "Component":
        parts: Any = srsly.msgpack_loads(bytes_data)
        self._load(lambda name: parts[name], exclude, "bytes")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder = util.ensure_path(path)
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in self._parts(exclude).items():
            (folder / name).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        self._load(lambda name: Path(path, name).read_bytes(), exclude, path)
        return self
