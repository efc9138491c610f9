"""The work that is timed, one job in each fresh process.

spaCy is imported late, so that a memory cap covers it and UDPipe runs without it. This file is run
by its path, also beside release 0.1.0, so it imports nothing from its neighbours.
"""

import json
import resource
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def peak_megabytes(process: int | str = "self") -> float:
    """The most resident memory that a process has had. `getrusage` would count its parent's."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def _load(model: str, feature: str | None = None, **selection: list[str]) -> "Language":
    import spacy

    nlp = spacy.load(model, **selection)  # type: ignore[arg-type]
    if feature == "ontonotes":
        nlp.enable_pipe("ontonotes")
    elif feature == "personal":
        nlp.add_pipe("hudep_personal_data")
    elif feature == "confidence":
        spacy.Language.component("read_confidences", func=_read_confidences)
        nlp.add_pipe("read_confidences")
    return nlp


def _read_confidences(doc: "Doc") -> "Doc":
    """They are computed only when they are read."""
    deque((token._.arc_confidence for token in doc), maxlen=0)
    deque((entity._.confidence for entity in doc.ents), maxlen=0)
    return doc


def _seconds(process: Callable[[list], Iterable], warm_up: list, texts: list) -> float:
    deque(process(warm_up), maxlen=0)
    start = perf_counter()
    deque(process(texts), maxlen=0)
    return perf_counter() - start


def pipe(
    model: str,
    warm_up: list[str],
    texts: list[str],
    batch_size: int | None = None,
    n_process: int = 1,
    **options: Any,
) -> float:
    """Seconds for `nlp.pipe`. Any workers are started within that time."""
    nlp = _load(model, **options)
    # In this process, so that workers inherit the loaded kernels.
    deque(nlp.pipe(warm_up, batch_size=batch_size), maxlen=0)
    start = perf_counter()
    deque(nlp.pipe(texts, batch_size=batch_size, n_process=n_process), maxlen=0)
    return perf_counter() - start


def call(
    model: str, warm_up: list[str], texts: list[str], cap: int | None = None, **options: Any
) -> float:
    """Seconds for `nlp(text)` on each text, with the address space capped at `cap` bytes."""
    if cap:
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    nlp = _load(model, **options)
    return _seconds(lambda x: map(nlp, x), warm_up, texts)


def udpipe(model: str, warm_up: list[str], texts: list[str]) -> float:
    """Seconds for UDPipe to tokenize, tag and parse each text."""
    from ufal.udpipe import Model, Pipeline

    loaded = Model.load(model)  # the pipeline does not keep it alive
    pipeline = Pipeline(loaded, "tokenize", Pipeline.DEFAULT, Pipeline.DEFAULT, "conllu")
    return _seconds(lambda x: map(pipeline.process, x), warm_up, texts)


def parse(
    model: str | None, warm_up: list[str], texts: list[str], batch_size: int | None = None
) -> float:
    """Seconds for a stock parser and its encoder on tokenized sentences; ours if no model."""
    import spacy
    from spacy.tokens import Doc

    if model:
        nlp = _load(model, enable=["tok2vec", "parser"])
    else:
        nlp = spacy.blank("hu")
        nlp.add_pipe("hudep_parser")

    def make_doc(text: str) -> Doc:
        words = text.split()
        return Doc(nlp.vocab, words, sent_starts=[place == 0 for place in range(len(words))])

    warm_docs, docs = list(map(make_doc, warm_up)), list(map(make_doc, texts))
    return _seconds(lambda x: nlp.pipe(x, batch_size=batch_size), warm_docs, docs)


def components(model: str, warm_up: list[str], texts: list[str]) -> dict[str, float]:
    """Seconds in the tokenizer and in each component."""
    from spacy.util import minibatch

    nlp = _load(model)
    deque(nlp.pipe(warm_up), maxlen=0)
    seconds: dict[str, float] = Counter()  # type: ignore[assignment]
    stages: list[tuple[str, Any]] = [("tokenizer", nlp.tokenizer), *nlp.pipeline]
    for batch in minibatch(texts, nlp.batch_size):
        for name, stage in stages:
            start = perf_counter()
            piped = hasattr(stage, "pipe")
            batch = list(stage.pipe(batch, batch_size=len(batch)) if piped else map(stage, batch))
            seconds[name] += perf_counter() - start
    return seconds


def memory(model: str, path: str) -> float:
    """Peak megabytes of `nlp.pipe` on a file's lines."""
    with open(path, encoding="utf-8") as lines:
        deque(_load(model).pipe(filter(None, map(str.strip, lines))), maxlen=0)
    return peak_megabytes()


def serve(model: str) -> None:
    """Analyse the lines of standard input in memory zones, as a long-running service would."""
    nlp = _load(model)
    texts = filter(None, map(str.strip, sys.stdin))
    while batch := list(islice(texts, 100)):
        with nlp.memory_zone():
            deque(nlp.pipe(batch), maxlen=0)


def command(arguments: list[str]) -> float:
    """Peak megabytes of the `hudep` command."""
    from spacy_hudep.cli import main

    sys.argv[1:] = arguments
    try:
        main()
    except SystemExit as end:
        if end.code:
            raise
    return peak_megabytes()


def train(
    config: str,
    corpus: str,
    words: float,
    overrides: dict[str, Any] | None = None,
    without: Iterable[str] = (),
) -> dict[str, float]:
    """Seconds to the end of `spacy train`'s first step, and then the words per second of its loop.

    Evaluation, saving and augmenting are left out. A third as many words warm the loop up.
    """
    launch = perf_counter()
    from spacy.schemas import ConfigSchemaTraining
    from spacy.training import Corpus
    from spacy.training.initialize import init_nlp
    from spacy.training.loop import create_train_batches, train_while_improving
    from spacy.util import load_config, registry

    settings = load_config(config, overrides=overrides or {})
    for name in set(without) & set(settings["components"]):
        settings["nlp"]["pipeline"].remove(name)
        del settings["components"][name]
    reader = {"@readers": "spacy.Corpus.v1", "path": corpus}
    settings["corpora"] = {"train": reader, "dev": dict(reader)}
    nlp = init_nlp(settings)
    training = registry.resolve(nlp.config.interpolate()["training"], schema=ConfigSchemaTraining)
    steps: Iterator = train_while_improving(
        nlp,
        training["optimizer"],
        create_train_batches(nlp, Corpus(corpus), training["batcher"], max_epochs=0),
        lambda: (0.0, {}),
        dropout=training["dropout"],
        eval_frequency=sys.maxsize,
        accumulate_gradient=training["accumulate_gradient"],
        patience=0,
        max_steps=0,
        exclude=training["frozen_components"],
        annotating_components=training["annotating_components"],
        before_update=training["before_update"],
    )
    seen = (info["words"] for _, info, _ in steps)
    first, start_seconds = next(seen), perf_counter() - launch
    while first < words / 3:
        first = next(seen)
    start = perf_counter()
    last = next(total for total in seen if total >= first + words)
    return {"rate": (last - first) / (perf_counter() - start), "start_seconds": start_seconds}


def describe(model: str, text: str) -> dict[str, Any]:
    """Where the package comes from, and the instructions that its libraries choose."""
    import numpy
    from numba.core.registry import cpu_target
    from threadpoolctl import threadpool_info

    import spacy_hudep

    nlp = _load(model)
    nlp(text)
    _, processor, features = cpu_target.target_context.codegen().magic_tuple()
    return {
        "package": spacy_hudep.__file__,
        "components": nlp.component_names,
        "numba": [processor, *(name[1:] for name in features.split(",") if name[:4] == "+avx")],
        "numpy": numpy.show_config(mode="dicts")["SIMD Extensions"].get("found", []),
        "blas": [library.get("architecture") for library in threadpool_info()],
        "onnxruntime": getattr(sys.modules.get("onnxruntime"), "__version__", None),
    }


JOBS: dict[str, Callable] = {
    job.__name__: job
    for job in (pipe, call, udpipe, parse, components, memory, serve, command, train, describe)
}


def main(path: str) -> None:
    """Run the job that a JSON file names, with its other fields as arguments; print the result."""
    arguments = json.loads(Path(path).read_text(encoding="utf-8"))
    print(json.dumps(JOBS[arguments.pop("job")](**arguments)))
