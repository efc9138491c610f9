"""Each thing that the benchmark measures. Speeds are in tokens per second."""

import sysconfig
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Any

from .processes import job_command, peaks_while_feeding, python, run, run_job
from .texts import PATHOLOGICAL, Text, Texts, take

HUDEP = str(Path(sysconfig.get_path("scripts")) / "hudep")
MEMORY_CAP = 2 * 10**9
# Each system gets text for a second or more, so the slow ones get the start of what ours gets.
_TOKENS = {"ours": 100_000, "efficiency": 20_000, "udpipe": 20_000, "medium": 6_000}
# Paragraphs a batch. Stock configs say 1,000, which would be all of a peer's text at once.
_PEER_BATCH = 32
_FIRST_TEXT = "A kutya tegnap megugatta a postást Szegeden."


@dataclass
class Bench:
    """What the measurements work on. `model` is the name or folder of our pipeline."""

    model: str
    config: Path
    peers: Path
    texts: Texts

    def _location(self, system: str) -> str:
        if system == "ours":
            return self.model
        return str(self.peers / ("udpipe.model" if system == "udpipe" else f"{system}/model-last"))

    def _run(self, job: str, texts: list[str], **arguments: Any) -> Any:
        warm_up = [text for text, _ in self.texts.warm_up]
        return run_job(job, warm_up=warm_up, texts=texts, **arguments)

    def _speed(self, job: str, system: str, texts: list[Text], **arguments: Any) -> float:
        if system == "udpipe":
            job, arguments = "udpipe", {}
        arguments = {"model": self._location(system), **arguments}
        seconds = self._run(job, [text for text, _ in texts], **arguments)
        return sum(tokens for _, tokens in texts) / seconds

    def paragraphs(self, system: str, **options: Any) -> float:
        """`nlp.pipe`."""
        texts = take(self.texts.paragraphs, _TOKENS[system])
        batch_size = None if system == "ours" else _PEER_BATCH
        return self._speed("pipe", system, texts, batch_size=batch_size, **options)

    def all_paragraphs(self, **options: Any) -> float:
        """`nlp.pipe` on all the unseen text, which the command line gets too."""
        return self._speed("pipe", "ours", self.texts.paragraphs, **options)

    def short_sentences(self, system: str) -> float:
        """`nlp(text)` on one sentence at a time."""
        return self._speed("call", system, take(self.texts.short_sentences, _TOKENS[system] / 4))

    def document(self, system: str, characters: int) -> float:
        """`nlp(text)` on one document. Ours runs under the memory cap."""
        cap = MEMORY_CAP if system == "ours" else None
        return self._speed("call", system, [self.texts.document(characters)], cap=cap)

    def document_seconds(self, characters: int) -> float:
        """The same, for our pipeline, in seconds."""
        return self.texts.document(characters).tokens / self.document("ours", characters)

    def parser(self, system: str) -> float:
        """The parser and its encoder on tokenized sentences."""
        texts = take(self.texts.tokenized_sentences, _TOKENS[system])
        options = {"model": None} if system == "ours" else {"batch_size": 8 * _PEER_BATCH}
        return self._speed("parse", system, texts, **options)

    def components(self) -> dict[str, float]:
        """Microseconds per token in the tokenizer and each component."""
        texts = take(self.texts.paragraphs, _TOKENS["ours"])
        seconds = self._run("components", [text for text, _ in texts], model=self.model)
        return {name: 1e6 * part / sum(n for _, n in texts) for name, part in seconds.items()}

    def command_line(self, processes: int, default_threads: bool = False) -> dict[str, float]:
        """`hudep parse` on a file, with and without the time that it takes to start.

        All the unseen text takes only seconds, so `steady` subtracts a run on the warm-up text
        alone, which gives the rate that a much larger file approaches.
        """

        def seconds(texts: list[Text]) -> float:
            with NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as file:
                file.write(_running_text(texts))
                file.flush()
                command = [*self._parse_command(), "--processes", str(processes), file.name]
                return run(command, cores=processes, default_threads=default_threads)[0]

        start = seconds(self.texts.warm_up)
        whole = seconds(self.texts.warm_up + self.texts.paragraphs)
        tokens = sum(tokens for _, tokens in self.texts.paragraphs)
        return {"steady": tokens / (whole - start), "with_start": tokens / whole}

    def _parse_command(self) -> list[str]:
        return [HUDEP, "parse", "--model", self.model]

    def blank_start(self) -> float:
        """Seconds of a process that only makes a blank pipeline."""
        return run(python("import spacy; spacy.blank('hu')"))[0]

    def first_parse(self, **variables: str) -> float:
        """Seconds of a process that loads our pipeline and parses a sentence."""
        code = f"import spacy; spacy.load({self.model!r})({_FIRST_TEXT!r})"
        return run(python(code), **variables)[0]  # type: ignore[arg-type]

    def first_parse_ever(self) -> float:
        """The same with nothing compiled yet, as just after installing."""
        with TemporaryDirectory() as empty:
            return self.first_parse(NUMBA_CACHE_DIR=empty)

    def training(self, system: str) -> float:
        """Words per second of `spacy train`, on the same fully annotated documents."""
        config = self.config if system == "ours" else self.peers / system / "finished.cfg"
        return run_job(
            "train",
            config=str(config),
            corpus=str(self.peers / "annotated.spacy"),
            # The stock config's batches grow to 1,000 words, and it is slower until they have.
            overrides={} if system == "ours" else {"training.batcher.size.start": 1000},
            warm_up=20_000 if system == "ours" else 2_000,
            words=40_000 if system == "ours" else 10_000,
        )

    def pathological(self, name: str) -> float:
        """Seconds for one hard input under the memory cap."""
        text = PATHOLOGICAL.get(name) or self.texts.unpunctuated(20_000)
        return self._run("call", [text], model=self.model, cap=MEMORY_CAP)

    def memory(self) -> float:
        """Peak megabytes over a million tokens."""
        return peak_memory(self.model, take(self.texts.plenty, 1_000_000))

    def memory_growth(self) -> dict[str, float]:
        """Peak megabytes after each of five million tokens with ever new words."""
        stream = self.texts.ever_new()
        portions = [_running_text(take(stream, 1_000_000)) for _ in range(5)]
        # No time is taken here, so the two can run side by side.
        with job_command("serve", model=self.model) as serve, ThreadPoolExecutor() as pool:
            runs = {
                "command_line": pool.submit(peaks_while_feeding, self._parse_command(), portions),
                "memory_zone": pool.submit(peaks_while_feeding, serve, portions),
            }
            return {
                f"{name}/{millions}": peak
                for name, peaks in runs.items()
                for millions, peak in enumerate(peaks.result(), 1)
            }


def peak_memory(model: str, texts: list[Text]) -> float:
    """Peak megabytes of `nlp.pipe` over a file, so that the input itself is not counted."""
    with NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as file:
        file.write(_running_text(texts))
        file.flush()
        return run_job("memory", model=model, path=file.name)


def _running_text(texts: list[Text]) -> str:
    return "".join(f"{text}\n\n" for text, _ in texts)
