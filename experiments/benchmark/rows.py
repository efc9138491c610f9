"""The benchmark's rows: which measurements each one takes, and the targets that they must meet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from .measurements import Bench
from .texts import PATHOLOGICAL

FAST_PEERS = ("efficiency", "udpipe")
HARD_INPUTS = (*PATHOLOGICAL, "no_punctuation")
LONG = 900_000
# How far two equal timings, or two equal memory readings, may lie apart.
NOISE = 0.05


@dataclass(frozen=True)
class Measurement:
    """A number, or several, which are then reported as `name/key`."""

    take: Callable[[Bench], float | dict[str, float]]
    once: bool = False  # for those that take long and vary little


@dataclass(frozen=True)
class Target:
    """A bound on a median, or on its ratio to the largest of some others."""

    label: str
    value: str
    over: tuple[str, ...] = ()
    at_least: float | None = None
    at_most: float | None = None

    def check(self, medians: Mapping[str, float]) -> dict[str, Any]:
        """The figure that the bound is on, and whether it holds. A failed run meets no target."""
        bound = {"at_least": self.at_least} if self.at_least else {"at_most": self.at_most}
        if not all(name in medians for name in (self.value, *self.over)):
            return {"target": self.label, "value": None, **bound, "met": False}
        value = medians[self.value] / max((medians[name] for name in self.over), default=1)
        met = (self.at_least or 0) <= value <= (self.at_most or value)
        return {"target": self.label, "value": value, **bound, "met": met}


@dataclass(frozen=True)
class Row:
    targets: tuple[Target, ...] = ()
    also: tuple[str, ...] = ()  # measurements that are reported without a target

    def measurements(self) -> set[str]:
        names = [name for target in self.targets for name in (target.value, *target.over)]
        return {name.partition("/")[0] for name in (*names, *self.also)}


def _measure(method: Callable, once: bool = False, **arguments: Any) -> Measurement:
    return Measurement(partial(method, **arguments), once)


def _per_system(name: str, method: Callable, *systems: str) -> dict[str, Measurement]:
    return {f"{name}.{system}": _measure(method, system=system) for system in systems}


def _fastest_peer(name: str) -> tuple[str, ...]:
    return tuple(f"{name}.{peer}" for peer in FAST_PEERS)


MEASUREMENTS = {
    **_per_system("pipe", Bench.paragraphs, "ours", *FAST_PEERS, "medium"),
    "pipe.tagging": _measure(Bench.paragraphs, system="ours", exclude=["parser", "ner"]),
    "pipe.sentences": _measure(Bench.paragraphs, system="ours", enable=["senter"]),
    "component_microseconds": _measure(Bench.components),
    **_per_system("short", Bench.short_sentences, "ours", *FAST_PEERS),
    **{
        f"document.{system}": _measure(
            Bench.document, once=system != "ours", system=system, characters=LONG
        )
        for system in ("ours", *FAST_PEERS)
    },
    "document_seconds.whole": _measure(Bench.document_seconds, characters=LONG),
    "document_seconds.tenth": _measure(Bench.document_seconds, characters=LONG // 10),
    **_per_system("parser", Bench.parser, "ours", "efficiency"),
    "file.pipe": _measure(Bench.all_paragraphs),
    "file.one_process": _measure(Bench.command_line, processes=1),
    "file.two_processes": _measure(Bench.command_line, processes=2),
    "file.two_processes_default": _measure(Bench.command_line, processes=2, default_threads=True),
    **{
        f"threads.{processes}_{threads}": _measure(
            Bench.paragraphs,
            system="ours",
            cores=2,
            n_process=processes,
            default_threads=threads == "default",
        )
        for processes in (1, 2)
        for threads in ("pinned", "default")
    },
    "start_seconds.blank": _measure(Bench.blank_start),
    "start_seconds.ours": _measure(Bench.first_parse),
    "start_seconds.compiling": _measure(Bench.first_parse_ever, once=True),
    **_per_system("training", Bench.training, "ours", "efficiency"),
    **{
        f"hard_seconds.{name}": _measure(Bench.pathological, once=True, name=name)
        for name in HARD_INPUTS
    },
    "peak_megabytes": _measure(Bench.memory, once=True),
    "growth_megabytes": _measure(Bench.memory_growth, once=True),
}

ROWS = {
    "pipe": Row(
        (
            Target("nlp.pipe / fastest peer", "pipe.ours", _fastest_peer("pipe"), 4),
            Target("nlp.pipe / md's sizes", "pipe.ours", ("pipe.medium",), 20),
        )
    ),
    "parts": Row(
        (
            Target("no parser or NER / all", "pipe.tagging", ("pipe.ours",), 1 + NOISE),
            Target("sentences alone / fastest peer", "pipe.sentences", _fastest_peer("pipe"), 10),
        )
    ),
    "components": Row(also=("component_microseconds",)),
    "short": Row(
        (Target("short sentences / fastest peer", "short.ours", _fastest_peer("short"), 2),)
    ),
    "document": Row(
        (Target("long document / fastest peer", "document.ours", _fastest_peer("document"), 4),)
    ),
    "scaling": Row(
        (
            Target(
                "seconds for a long document / for a tenth of it",
                "document_seconds.whole",
                ("document_seconds.tenth",),
                at_most=12,
            ),
        )
    ),
    "parser": Row(
        (Target("parser / efficiency parser", "parser.ours", ("parser.efficiency",), 4),)
    ),
    "command": Row(
        (
            Target("hudep parse / nlp.pipe", "file.one_process/steady", ("file.pipe",), 0.75),
            Target(
                "hudep parse, two processes / one",
                "file.two_processes/steady",
                ("file.one_process/steady",),
                1.7,
            ),
        )
    ),
    "threads": Row(
        tuple(
            Target(f"default threads / one thread, {label}", default, (pinned,), 1 - NOISE)
            for label, default, pinned in [
                ("one process", "threads.1_default", "threads.1_pinned"),
                ("two processes", "threads.2_default", "threads.2_pinned"),
                ("hudep parse", "file.two_processes_default/steady", "file.two_processes/steady"),
            ]
        )
    ),
    "start": Row(
        (
            Target(
                "first parse / spacy.blank", "start_seconds.ours", ("start_seconds.blank",), None, 3
            ),
            Target("seconds to a first parse, compiling", "start_seconds.compiling", at_most=20),
        )
    ),
    "training": Row(
        (Target("training / efficiency pipeline", "training.ours", ("training.efficiency",), 3),)
    ),
    "hard": Row(
        tuple(
            Target(f"seconds for {name.replace('_', ' ')}", f"hard_seconds.{name}", at_most=5)
            for name in HARD_INPUTS
        )
    ),
    "memory": Row((Target("peak MB over a million tokens", "peak_megabytes", at_most=400),)),
    "growth": Row(
        tuple(
            Target(
                f"memory after five million tokens / after two, {name.replace('_', ' ')}",
                f"growth_megabytes/{name}/5",
                (f"growth_megabytes/{name}/2",),
                at_most=1 + NOISE,
            )
            for name in ("command_line", "memory_zone")
        )
    ),
}
