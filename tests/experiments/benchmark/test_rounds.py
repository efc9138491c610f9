import json
from subprocess import CalledProcessError
from types import SimpleNamespace

import pytest

from experiments.benchmark.peers import PEERS
from experiments.benchmark.report import write_report
from experiments.benchmark.rounds import Results, schedule
from experiments.benchmark.rows import MEASUREMENTS, ROWS, Measurement, Target, choose

COMPILED = SimpleNamespace(count_kernels=lambda: 0)


def replay(*results, once=False):
    remaining = list(results)

    def take(bench):
        if not remaining:
            raise CalledProcessError(1, "worker", stderr="Traceback\nMemoryError\n")
        return remaining.pop(0)

    return Measurement(take, once=once)


def measure(measurements, rounds, bench=COMPILED):
    results = Results()
    for name in schedule(measurements, rounds):
        results.take(name, measurements[name], bench)
    return results


def test_rounds_interleave_and_give_medians_with_their_range():
    measurements = {
        "slow": replay(7.0, once=True),
        "ours": replay(9.0, 1.0, 2.0),
        "peer": replay({"a": 3.0}, {"a": 5.0}, {"a": 4.0}),
    }
    assert schedule(measurements, 3) == ["ours", "peer"] * 3 + ["slow"]
    results = measure(measurements, 3)
    assert results.figures()["ours"] == {"median": 2, "min": 1, "max": 9, "runs": 3}
    assert results.medians() == {"ours": 2, "peer/a": 4, "slow": 7}
    assert not results.failed


def test_a_measurement_that_fails_once_reports_its_cause_and_no_figure():
    results = measure({"flaky": replay(1.0)}, 2)
    assert (results.figures(), results.failed) == ({}, {"flaky": "MemoryError"})


def test_a_run_that_had_to_compile_is_taken_again():
    bench = SimpleNamespace(count_kernels=iter([0, 5]).__next__)
    assert measure({"seconds": replay(20.0, 1.0)}, 1, bench).medians() == {"seconds": 1}


@pytest.mark.parametrize(
    ("target", "value", "met"),
    [
        (Target("", "ours", ("slow", "fast"), at_least=4), 4, True),
        (Target("", "ours", ("slow", "fast"), at_least=5), 4, False),
        (Target("", "ours", at_most=40), 40, True),
        (Target("", "ours", ("slow",), at_most=3), 20, False),
        (Target("", "ours", ("slow", "crashed"), at_least=1), None, False),
    ],
)
def test_targets_compare_with_the_fastest_peer(target, value, met):
    check = target.check({"ours": 40.0, "slow": 2.0, "fast": 10.0})
    assert (check["value"], check["met"]) == (value, met)


@pytest.mark.parametrize(
    ("bounds", "goal_met"),
    [
        ({"at_least": 1, "goal": 2}, True),
        ({"at_least": 1, "goal": 4}, False),
        ({"at_most": 5, "goal": 4}, True),
        ({"at_most": 5, "goal": 2}, False),
    ],
)
def test_a_goal_lies_beyond_its_bound(bounds, goal_met):
    check = Target("", "ours", **bounds).check({"ours": 3.0})
    assert (check["met"], check["goal_met"]) == (True, goal_met)


def test_rows_and_measurements_name_each_other():
    assert choose(ROWS, PEERS) == (MEASUREMENTS, sum(ROWS.values(), []))


def test_a_peer_that_is_left_out_takes_its_targets_along():
    measurements, targets = choose(["pipe"], ["release", "udpipe"])
    assert list(measurements) == ["pipe.ours", "pipe.release", "pipe.udpipe"]
    assert [target.over for target in targets] == [("pipe.release",)]


def test_an_unfinished_run_is_reported(tmp_path):
    results = measure({"pipe.ours": replay(30.0), "pipe.release": replay(20.0)}, 1)
    report = {
        "progress": {"done": 2, "planned": 5, "seconds": 1.0, "scale": 1},
        "figures": results.figures(),
        "targets": [target.check(results.medians()) for target in ROWS["pipe"]],
        "failed": results.failed,
    }
    write_report(report, tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_text()) == report
    table = " ".join((tmp_path / "report.txt").read_text().split())
    assert "nlp.pipe / 0.1.0 1.50 >= 1.4 met goal 2 missed" in table
    assert "fastest peer no figure" in table
    assert "2 of 5 runs" in table
