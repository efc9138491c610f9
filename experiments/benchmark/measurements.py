"""Each thing that the benchmark measures. Speeds are in tokens per second.

A system is `ours`, `avx2` (ours, held to those instructions), or one of the peers.
"""

import csv
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from time import perf_counter
from typing import Any

from spacy_hudep.training.user_configs import complete_config

from .processes import avx2_variables, job_command, peaks_while_feeding, python, run, run_job
from .texts import PATHOLOGICAL, Text, Texts, take
from .training_data import NEW_TYPES, SHIPPED_TYPES, write_training_data

MEMORY_CAP = 2 * 10**9
# Each system gets text for a second or more, so the slow ones get the start of what ours gets.
TOKENS = 100_000
_SLOW_PEERS = {"efficiency": 20_000, "udpipe": 20_000, "medium": 6_000}
# Paragraphs a batch. Stock configs say 1,000, which would be all of a peer's text at once.
_PEER_BATCH = 32
_FIRST_TEXT = "A kutya tegnap megugatta a postást Szegeden."


@dataclass
class Bench:
    """What the measurements work on.

    model: the name or folder of our pipeline.
    folder: has the peers, and each system's compiled kernels.
    scale: the share of each input's full size.
    """

    model: str
    config: Path
    folder: Path
    texts: Texts
    scale: float = 1

    def _location(self, system: str) -> str:
        if system in _SLOW_PEERS:
            name = "udpipe.model" if system == "udpipe" else f"{system}/model-last"
            return str(self.folder / name)
        return "spacy_hudep" if system == "release" else self.model

    def variables(self, system: str, kernels: Path | None = None) -> dict[str, str]:
        """What makes a process one of this system."""
        cache = str(kernels or self.folder / "kernels" / system)
        # Kernels are also looked for in the user's cache.
        variables = {"NUMBA_CACHE_DIR": cache, "XDG_CACHE_HOME": cache}
        if system == "release":
            variables["PYTHONPATH"] = str(self.folder / "release")
        return variables | (avx2_variables() if system == "avx2" else {})

    def count_kernels(self) -> int:
        return len(list(self.folder.glob("kernels/**/*")))

    def describe(self, system: str) -> dict[str, Any]:
        """Which code and instructions the system runs. This also compiles its main kernels."""
        return self._job("describe", system, model=self._location(system), text=_FIRST_TEXT)

    def _job(self, job: str, system: str, **arguments: Any) -> Any:
        return run_job(job, variables=self.variables(system), **arguments)

    def _take(self, texts: list[Text], system: str, tokens: float = TOKENS) -> list[Text]:
        return take(texts, self.scale * tokens * _SLOW_PEERS.get(system, TOKENS) / TOKENS)

    def _paragraphs(self, system: str, tokens: int) -> list[Text]:
        is_few = self.scale * tokens <= TOKENS
        return self._take(self.texts.paragraphs if is_few else self.texts.plenty, system, tokens)

    def _run(self, job: str, system: str, texts: list[Text], **arguments: Any) -> Any:
        if system == "udpipe":
            job, arguments = "udpipe", {}
        return self._job(
            job,
            system,
            warm_up=[text for text, _ in self.texts.warm_up],
            texts=[text for text, _ in texts],
            **{"model": self._location(system), **arguments},
        )

    def _speed(self, job: str, system: str, texts: list[Text], **arguments: Any) -> float:
        return _count(texts) / self._run(job, system, texts, **arguments)

    def paragraphs(self, system: str, tokens: int = TOKENS, **options: Any) -> float:
        """`nlp.pipe`."""
        size = _PEER_BATCH if system in _SLOW_PEERS else None
        texts = self._paragraphs(system, tokens)
        return self._speed("pipe", system, texts, batch_size=size, **options)

    def short_sentences(self, system: str, tokens: int = TOKENS // 4, **options: Any) -> float:
        """`nlp(text)` on one sentence at a time."""
        texts = self._take(self.texts.short_sentences, system, tokens)
        return self._speed("call", system, texts, **options)

    def document(self, system: str, characters: int) -> dict[str, float]:
        """`nlp(text)` on one document. Ours runs under the memory cap."""
        text = self.texts.document(int(self.scale * characters))
        seconds = self._run("call", system, [text], cap=MEMORY_CAP if system == "ours" else None)
        return {"rate": text.tokens / seconds, "seconds": seconds}

    def parser(self, system: str) -> float:
        """The parser and its encoder on tokenized sentences."""
        texts = self._take(self.texts.tokenized_sentences, system)
        options = {"batch_size": 8 * _PEER_BATCH} if system in _SLOW_PEERS else {"model": None}
        return self._speed("parse", system, texts, **options)

    def components(self, system: str) -> dict[str, float]:
        """Microseconds per token in the tokenizer and each component."""
        texts = self._paragraphs(system, TOKENS)
        seconds = self._run("components", system, texts)
        return {name: 1e6 * part / _count(texts) for name, part in seconds.items()}

    def command_line(
        self,
        system: str,
        arguments: Sequence[str],
        tokens: int = TOKENS,
        suffix: str = ".txt",
        records: bool = False,
        **options: Any,
    ) -> dict[str, float]:
        """`hudep` from a file to a file, on a small input (the warm-up text) and a large one.

        `rate` subtracts the first from the second, which gives what a much larger file approaches.
        records: use texts that are full of personal data.
        """

        def run_on(texts: list[Text]) -> tuple[float, float]:
            with TemporaryDirectory() as folder:
                write_input(path := Path(folder, f"input{suffix}"), texts)
                files = [str(path), "--output", f"{folder}/output"]
                line = [*arguments, "--model", self._location(system), *files]
                start = perf_counter()
                peak = self._job("command", system, arguments=line, **options)
                return perf_counter() - start, peak

        texts = self._paragraphs(system, tokens)
        if records:
            texts = self._take(self.texts.records, system, tokens)
        small, _ = run_on(self.texts.warm_up)
        large, peak = run_on(self.texts.warm_up + texts)
        figures = {"small_seconds": small, "large_seconds": large}
        figures["rate"] = _count(texts) / (large - small)
        # The peak would leave out any workers.
        return figures if "cores" in options else figures | {"peak_megabytes": peak}

    def blank_start(self, system: str) -> float:
        """Seconds of a process that only makes a blank pipeline."""
        return run(python("import spacy; spacy.blank('hu')"), variables=self.variables(system))[0]

    def first_parse(self, system: str, kernels: Path | None = None) -> float:
        """Seconds of a process that loads the pipeline and parses a sentence."""
        code = f"import spacy; spacy.load({self._location(system)!r})({_FIRST_TEXT!r})"
        return run(python(code), variables=self.variables(system, kernels))[0]

    def first_parse_ever(self, system: str) -> float:
        """The same with nothing compiled yet, as just after installing."""
        with TemporaryDirectory() as empty:
            return self.first_parse(system, Path(empty))

    @cached_property
    def _training_data(self) -> tuple[Path, Path]:
        paths = self.folder / "shipped-types.spacy", self.folder / "new-types.spacy"
        for path, types in zip(paths, (SHIPPED_TYPES, NEW_TYPES), strict=True):
            write_training_data(self.texts.corpus, path, types)
        return paths

    def _train(self, system: str, config: Path, data: Path, words: int, **options: Any) -> Any:
        arguments = {"config": str(config), "corpus": str(data), "words": self.scale * words}
        return self._job("train", system, **arguments, **options)

    def training(self, system: str, without: Sequence[str] = ()) -> dict[str, float]:
        """`spacy train` on the system's own config, less some components."""
        data, _ = self._training_data
        if system in _SLOW_PEERS:
            # The stock config's batches grow to 1,000 words, and it is slower until they have.
            overrides = {"training.batcher.size.start": 1000}
            config = self.folder / system / "finished.cfg"
            return self._train(system, config, data, 8_000, overrides=overrides)
        config = self.folder / "release/pipeline.cfg" if system == "release" else self.config
        return self._train(system, config, data, 30_000, without=without)

    def user_training(self, system: str, task: str) -> dict[str, float]:
        """`spacy train` on what `hudep config` prints."""
        with NamedTemporaryFile("w", suffix=".cfg", encoding="utf-8") as file:
            print(complete_config(task), file=file, flush=True)
            return self._train(system, Path(file.name), self._training_data[1], 15_000)

    def pathological(self, system: str, kind: str) -> float:
        """Seconds for one hard input under the memory cap."""
        text = PATHOLOGICAL.get(kind) or self.texts.unpunctuated(20_000)
        return self._run("call", system, [Text(text, 0)], cap=MEMORY_CAP)

    def memory(self, system: str) -> float:
        """Peak megabytes over a million tokens."""
        texts = self._paragraphs(system, 1_000_000)
        return peak_memory(self._location(system), texts, self.variables(system))

    def memory_growth(self, system: str) -> dict[str, float]:
        """Peak megabytes after each of three million tokens with ever new words."""
        stream, model = self.texts.ever_new(), self._location(system)
        portions = [_running_text(take(stream, self.scale * 1_000_000)) for _ in range(3)]
        # No time is taken here, so the two can run side by side.
        with (
            job_command("command", arguments=["parse", "--model", model]) as parse,
            job_command("serve", model=model) as serve,
            ThreadPoolExecutor() as pool,
        ):
            runs = {
                name: pool.submit(peaks_while_feeding, command, portions, self.variables(system))
                for name, command in [("command_line", parse), ("memory_zone", serve)]
            }
            return {
                f"{name}/{millions}": peak
                for name, peaks in runs.items()
                for millions, peak in enumerate(peaks.result(), 1)
            }


def peak_memory(model: str, texts: list[Text], variables: dict[str, str] | None = None) -> float:
    """Peak megabytes of `nlp.pipe` over a file, so that the input itself is not counted."""
    with TemporaryDirectory() as folder:
        write_input(path := Path(folder, "input.txt"), texts)
        return run_job("memory", variables=variables, model=model, path=str(path))


def write_input(path: Path, texts: list[Text]) -> None:
    """As running text, or as CSV with a text on each row."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([("id", "text"), *enumerate(text for text, _ in texts)])
        else:
            file.write(_running_text(texts))


def _running_text(texts: list[Text]) -> str:
    return "".join(f"{text}\n\n" for text, _ in texts)


def _count(texts: list[Text]) -> int:
    return sum(tokens for _, tokens in texts)
