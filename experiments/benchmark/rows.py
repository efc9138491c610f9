"""The benchmark's rows: which measurements each one takes, and the targets that they must meet."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from .measurements import TOKENS, Bench
from .peers import PEERS
from .texts import PATHOLOGICAL

FAST_PEERS = ("efficiency", "udpipe")
HARD_INPUTS = (*PATHOLOGICAL, "no_punctuation")
TASKS = ("parser", "ner", "spancat", "textcat")
# The tokens that each feature is timed on.
FEATURES = {"ontonotes": TOKENS, "personal": TOKENS, "confidence": TOKENS // 5}
COMMANDS: dict[str, dict[str, Any]] = {
    "parse": {"arguments": ["parse"]},
    "parse_ontonotes": {"arguments": ["parse", "--ontonotes"]},
    "parse_confidence": {"arguments": ["parse", "--confidence"], "tokens": FEATURES["confidence"]},
    "parse_csv": {"arguments": ["parse"], "suffix": ".csv"},
    "parse_records": {"arguments": ["parse"], "records": True},
    "anonymise": {"arguments": ["anonymise"]},
    "anonymise_dates": {"arguments": ["anonymise", "--add", "DATE,MONEY"]},
    "anonymise_csv": {"arguments": ["anonymise"], "suffix": ".csv"},
    "anonymise_records": {"arguments": ["anonymise"], "records": True},
}
# Characters in a long document, and tokens that hide the start of several processes.
LONG, PLENTY = 900_000, 500_000
# How far two equal timings, or two equal memory readings, may lie apart.
NOISE = 0.05


@dataclass(frozen=True)
class Measurement:
    """A number, or several, which are then reported as `name/key`."""

    take: Callable[[Bench], float | dict[str, float]]
    system: str = "ours"
    once: bool = False  # for those that take long or matter less


@dataclass(frozen=True)
class Target:
    """A median, or its ratio to the largest of some others, with any bound and a further goal."""

    label: str
    value: str
    over: tuple[str, ...] = ()
    at_least: float | None = None
    at_most: float | None = None
    goal: float | None = None

    def measurements(self) -> set[str]:
        return {name.partition("/")[0] for name in (self.value, *self.over)}

    def check(self, medians: Mapping[str, float]) -> dict[str, Any]:
        """The figure that the bound is on, and whether it holds. A failed run meets no target."""
        bounds = {"at_least": self.at_least, "at_most": self.at_most, "goal": self.goal}
        check = {"target": self.label, **{key: bound for key, bound in bounds.items() if bound}}
        if not all(name in medians for name in (self.value, *self.over)):
            return check | {"value": None, "met": False}
        value = medians[self.value] / max((medians[name] for name in self.over), default=1)
        check |= {"value": value, "met": (self.at_least or 0) <= value <= (self.at_most or value)}
        if self.goal:
            check["goal_met"] = value >= self.goal if self.at_least else value <= self.goal
        return check


def _measure(name: str, method: Callable, *systems: str, **arguments: Any) -> dict:
    """A measurement `name.system` for each system, or else for ours."""
    once = arguments.pop("once", False)
    return {
        f"{name}.{system}": Measurement(partial(method, system=system, **arguments), system, once)
        for system in systems or ["ours"]
    }


def _measure_each(
    name: str, method: Callable, variants: Mapping[str, dict], **arguments: Any
) -> dict:
    """A measurement `name_variant.ours` for each variant of the arguments."""
    return {
        key: measurement
        for variant, own in variants.items()
        for key, measurement in _measure(f"{name}_{variant}", method, **arguments, **own).items()
    }


_once = partial(_measure, once=True)
_ON_TWO_CORES: dict[str, Any] = {"tokens": PLENTY, "cores": 2}
_PARSE_IN_TWO: dict[str, Any] = {"arguments": ["parse", "--processes", "2"], **_ON_TWO_CORES}

MEASUREMENTS: dict[str, Measurement] = {
    **_measure("pipe", Bench.paragraphs, "ours", "release", "avx2", *FAST_PEERS),
    **_measure("short", Bench.short_sentences, "ours", "release", "avx2"),
    **_measure("one_process", Bench.paragraphs, tokens=PLENTY),
    **_measure("two_processes", Bench.paragraphs, n_process=2, **_ON_TWO_CORES),
    **_measure("tagging", Bench.paragraphs, "ours", "release", exclude=["parser", "ner"]),
    **_measure("sentences", Bench.paragraphs, enable=["senter"]),
    **_measure("start_seconds", Bench.first_parse, "ours", "release"),
    **_measure("blank_start_seconds", Bench.blank_start),
    **_measure("training", Bench.training, "ours", "release", without=["ontonotes"]),
    **_measure_each(
        "pipe",
        Bench.paragraphs,
        {name: {"feature": name, "tokens": tokens} for name, tokens in FEATURES.items()},
    ),
    **_measure_each(
        "short",
        Bench.short_sentences,
        {name: {"feature": name, "tokens": tokens // 4} for name, tokens in FEATURES.items()},
    ),
    **_once("peak_megabytes", Bench.memory, "ours", "release"),
    **_once("compiling_seconds", Bench.first_parse_ever, "ours", "release"),
    **_once("one_process", Bench.paragraphs, "release", tokens=PLENTY),
    **_once("two_processes", Bench.paragraphs, "release", n_process=2, **_ON_TWO_CORES),
    **_once("pipe", Bench.paragraphs, "medium"),
    **_once("short", Bench.short_sentences, *FAST_PEERS),
    **_measure_each("hudep", Bench.command_line, COMMANDS, once=True),
    **_once("training", Bench.training, "efficiency"),
    **_once("training_ontonotes", Bench.training),
    **_measure_each("config", Bench.user_training, {t: {"task": t} for t in TASKS}, once=True),
    **_once("microseconds", Bench.components, "ours", "release"),
    **_once("document", Bench.document, "ours", "release", characters=LONG),
    **_once("tenth_document", Bench.document, "ours", *FAST_PEERS, characters=LONG // 10),
    **_once("parser", Bench.parser, "ours", "efficiency"),
    **_once("file_one_process", Bench.command_line, arguments=["parse"], tokens=PLENTY),
    **_once("file_two_processes", Bench.command_line, **_PARSE_IN_TWO),
    **_once("threads_file", Bench.command_line, default_threads=True, **_PARSE_IN_TWO),
    **_once("threads_one", Bench.paragraphs, default_threads=True, cores=2),
    **_once("threads_two", Bench.paragraphs, default_threads=True, n_process=2, **_ON_TWO_CORES),
    **_measure_each(
        "hard_seconds", Bench.pathological, {n: {"kind": n} for n in HARD_INPUTS}, once=True
    ),
    **_once("growth_megabytes", Bench.memory_growth),
}


def _ratio(label: str, value: str, *over: str, **bounds: float) -> Target:
    return Target(label, value, over, **bounds)


def _against_release(label: str, name: str, key: str = "", **bounds: float) -> Target:
    return _ratio(f"{label} / 0.1.0", f"{name}.ours{key}", f"{name}.release{key}", **bounds)


def _fastest_peer(name: str, key: str = "") -> list[str]:
    return [f"{name}.{peer}{key}" for peer in FAST_PEERS]


def _against_parse(name: str, other: str, key: str) -> Target:
    label = f"hudep {name} / {other}, {key}".replace("_", " ")
    return _ratio(label, f"hudep_{name}.ours/{key}", f"hudep_{other}.ours/{key}")


ROWS: dict[str, list[Target]] = {
    "pipe": [
        _against_release("nlp.pipe", "pipe", at_least=1.4, goal=2),
        _ratio("nlp.pipe / fastest peer", "pipe.ours", *_fastest_peer("pipe"), at_least=4, goal=10),
        _ratio("nlp.pipe / md's sizes", "pipe.ours", "pipe.medium", at_least=20),
    ],
    "short": [
        _against_release("short sentences", "short", at_least=1.4, goal=2),
        _ratio("short sentences / fastest peer", "short.ours", *_fastest_peer("short"), at_least=2),
    ],
    "processes": [
        _ratio("n_process=2 / 1", "two_processes.ours", "one_process.ours", at_least=1.3, goal=1.7),
        _ratio("n_process=2 / 1, in 0.1.0", "two_processes.release", "one_process.release"),
    ],
    "parts": [
        _ratio("tags and lemmas / whole pipeline", "tagging.ours", "pipe.ours", at_least=1),
        _against_release("tags and lemmas", "tagging", at_least=1.4),
        _ratio("sentences / fastest peer", "sentences.ours", *_fastest_peer("pipe"), at_least=10),
    ],
    "memory": [
        Target("peak MB over a million tokens", "peak_megabytes.ours", at_most=375, goal=300),
        _against_release("peak MB", "peak_megabytes"),
    ],
    "compiling": [
        _against_release("seconds of the first run", "compiling_seconds", at_most=1, goal=0.5),
        Target("seconds of the first run", "compiling_seconds.ours", at_most=20),
    ],
    "start": [
        _against_release("seconds to a first parse", "start_seconds", at_most=1),
        _ratio("first parse / blank", "start_seconds.ours", "blank_start_seconds.ours", at_most=3),
    ],
    "training": [
        _against_release("spacy train", "training", "/rate", at_least=1),
        _ratio(
            "spacy train / efficiency", "training.ours/rate", "training.efficiency/rate", at_least=3
        ),
        _ratio("with ontonotes / without", "training_ontonotes.ours/rate", "training.ours/rate"),
    ],
    # ONNX Runtime has no setting that holds it to AVX2, so 0.1.0 keeps all of its instructions.
    "avx2": [
        _ratio("AVX2 alone / all instructions, nlp.pipe", "pipe.avx2", "pipe.ours"),
        _ratio("AVX2 alone / all instructions, short sentences", "short.avx2", "short.ours"),
        _ratio("AVX2 alone / unrestricted 0.1.0, nlp.pipe", "pipe.avx2", "pipe.release"),
        _ratio("AVX2 alone / unrestricted 0.1.0, short sentences", "short.avx2", "short.release"),
        _ratio("AVX2 alone / unrestricted fastest peer", "pipe.avx2", *_fastest_peer("pipe")),
    ],
    "features": [
        _ratio(f"with {feature} / without, {label}", f"{name}_{feature}.ours", f"{name}.ours")
        for feature in FEATURES
        for name, label in [("pipe", "nlp.pipe"), ("short", "short sentences")]
    ],
    "commands": [
        _against_parse(name, "parse_records" if name == "anonymise_records" else "parse", key)
        for name in COMMANDS
        if name not in ("parse", "parse_records")
        for key in ("rate", "small_seconds", "peak_megabytes")
    ],
    "configs": [
        Target(f"words a second in training, hudep config {task}", f"config_{task}.ours/rate")
        for task in TASKS
    ],
    "components": [_against_release("encoder's time", "microseconds", "/tok2vec")],
    "document": [
        _against_release("long document", "document", "/rate"),
        _ratio(
            "long document / fastest peer on a tenth of it",
            "document.ours/rate",
            *_fastest_peer("tenth_document", "/rate"),
            at_least=4,
        ),
        _ratio(
            "seconds for a long document / for a tenth of it",
            "document.ours/seconds",
            "tenth_document.ours/seconds",
            at_most=12,
        ),
    ],
    "parser": [_ratio("parser / efficiency's", "parser.ours", "parser.efficiency", at_least=4)],
    "file": [
        _ratio(
            "hudep parse / nlp.pipe",
            "file_one_process.ours/rate",
            "one_process.ours",
            at_least=0.75,
        ),
        _ratio(
            "hudep parse, two processes / one",
            "file_two_processes.ours/rate",
            "file_one_process.ours/rate",
            at_least=1.7,
        ),
    ],
    "threads": [
        _ratio(f"default threads / one thread, {label}", default, pinned, at_least=1 - NOISE)
        for label, default, pinned in [
            ("one process", "threads_one.ours", "pipe.ours"),
            ("two processes", "threads_two.ours", "two_processes.ours"),
            ("hudep parse", "threads_file.ours/rate", "file_two_processes.ours/rate"),
        ]
    ],
    "hard": [
        Target(f"seconds for {name.replace('_', ' ')}", f"hard_seconds_{name}.ours", at_most=5)
        for name in HARD_INPUTS
    ],
    "growth": [
        _ratio(
            f"memory after three million tokens / after two, {name.replace('_', ' ')}",
            f"growth_megabytes.ours/{name}/3",
            f"growth_megabytes.ours/{name}/2",
            at_most=1 + NOISE,
        )
        for name in ("command_line", "memory_zone")
    ],
}


def choose(
    rows: Iterable[str], peers: Collection[str]
) -> tuple[dict[str, Measurement], list[Target]]:
    """The rows' measurements without those of other peers, and the targets that they decide."""
    targets = [target for row in rows for target in ROWS[row]]
    wanted = {name for target in targets for name in target.measurements()}
    measurements = {
        name: entry
        for name, entry in MEASUREMENTS.items()
        if name in wanted and (entry.system in peers or entry.system not in PEERS)
    }
    return measurements, [each for each in targets if each.measurements() <= set(measurements)]
