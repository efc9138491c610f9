from subprocess import CalledProcessError

import pytest

from experiments.benchmark.rounds import measure
from experiments.benchmark.rows import MEASUREMENTS, ROWS, Measurement, Target


def test_rounds_interleave_and_give_medians_with_their_range():
    order = []

    def replay(name, *results):
        remaining = list(results)

        def take(bench):
            order.append(name)
            return remaining.pop(0)

        return take

    measurements = {
        "ours": Measurement(replay("ours", 9.0, 1.0, 2.0)),
        "peer": Measurement(replay("peer", {"a": 3.0}, {"a": 5.0}, {"a": 4.0})),
        "slow": Measurement(replay("slow", 7.0), once=True),
    }
    figures, failed = measure(None, measurements, rounds=3)
    assert order == ["ours", "peer", "slow", "ours", "peer", "ours", "peer"]
    assert figures["ours"] == {"median": 2, "min": 1, "max": 9, "runs": 3}
    assert figures["peer/a"]["median"] == 4
    assert not failed


def test_a_measurement_that_fails_once_reports_no_figure():
    results = [1.0]

    def take(bench):
        if results:
            return results.pop()
        raise CalledProcessError(1, "worker")

    assert measure(None, {"flaky": Measurement(take)}, rounds=2) == ({}, ["flaky"])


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


def test_rows_and_measurements_name_each_other():
    assert set().union(*(row.measurements() for row in ROWS.values())) == set(MEASUREMENTS)
