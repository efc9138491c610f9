"""Turn batches of passages into output, in this process or in several, in the input's order."""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from threading import Thread

from spacy.language import Language

from ..formats.annotate import annotate
from ..formats.extras import NO_EXTRAS, Extras
from ..formats.lines import InputError
from ..formats.passages import Passage
from ..formats.writers import Formatter
from .loading import CommandError, enable_ontonotes, load_pipeline, require_confidence

# Words met in a memory zone are forgotten with it, and making them again is slow. So the
# vocabulary first grows by this many strings, which covers the common words, and only then
# does each batch get a zone.
LASTING_STRINGS = 50_000


@dataclass(frozen=True)
class Job:
    """What to do with each batch. Workers get this and text, and return bytes: no Doc travels.

    So confidences, which need the pipeline, are computed where the batch was parsed.
    """

    model: str
    formatter: Formatter
    keep_tags: bool = False
    extras: Extras = NO_EXTRAS

    def __call__(self, passages: list[Passage]) -> bytes:
        nlp, most_strings = load_once(self.model, self.extras)
        if not passages:
            return b""
        with forgetting(nlp, most_strings):
            docs = annotate(
                nlp, passages, keep_tags=self.keep_tags, keep_tensors=self.extras.confidence
            )
            output = self.formatter(docs, passages, self.extras)
        # Only a lone surrogate from JSON cannot be encoded, and this spells it as JSON does.
        return output.encode("utf-8", "backslashreplace") if isinstance(output, str) else output


def forgetting(nlp: Language, most_strings: int) -> AbstractContextManager:
    return nlp.memory_zone() if len(nlp.vocab.strings) > most_strings else nullcontext()


@lru_cache(maxsize=1)
def load_once(model: str, extras: Extras) -> tuple[Language, int]:
    nlp, most_strings = load_for_streaming(model)
    if extras.ontonotes:
        enable_ontonotes(nlp, model, "--ontonotes")
    if extras.confidence:
        require_confidence(nlp, model)
    return nlp, most_strings


def load_for_streaming(model: str) -> tuple[Language, int]:
    """The pipeline, and the size of its vocabulary from which new words are to be forgotten."""
    nlp = load_pipeline(model)
    gc.freeze()  # Spares the collector from walking over spaCy's modules again and again.
    return nlp, len(nlp.vocab.strings) + LASTING_STRINGS


def run_job(
    job: Job, batches: Iterable[list[Passage]], processes: int
) -> Generator[tuple[list[Passage], bytes], None, None]:
    """Yield each batch that is not empty with its output. A bad model fails before any reading."""
    if processes == 1:
        job([])
        yield from ((batch, job(batch)) for batch in batches if batch)
        return
    pool = ProcessPoolExecutor(processes, initializer=_follow_parent)
    pending: deque[tuple[list[Passage], Future[bytes]]] = deque()
    try:
        # This also forks the workers while there is no reading thread whose locks they could copy.
        for loading in [pool.submit(job, []) for _ in range(processes)]:
            loading.result()
        try:
            for batch in batches:
                if batch:
                    pending.append((batch, pool.submit(job, batch)))
                while pending and (pending[0][1].done() or len(pending) > 2 * processes):
                    first, future = pending.popleft()
                    yield first, future.result()
        except (InputError, OSError):
            yield from ((batch, future.result()) for batch, future in pending)
            raise
        yield from ((batch, future.result()) for batch, future in pending)
    except BrokenProcessPool:
        raise CommandError("a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_exit_after, args=[multiprocessing.parent_process()], daemon=True).start()


def _exit_after(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os._exit(1)
