import tracemalloc
from fractions import Fraction
from itertools import count, product
from math import comb, sqrt

import numpy as np
import pytest
from golden import GOLDEN

from arena import Guarantee, Learner
from arena.lab.pac import formulas
from arena.lab.pac.experiment import Experiment, run_experiment, wilson
from arena.lab.pac.online import convert
from arena.lab.pac.plan import plan_pac
from arena.lab.pac.tasks import Disjoint, Independent, Tabled
from arena.players.resolve import resolve
from arena.rules.errors import UsageError
from arena.rules.hypotheses import named_class
from arena.sandbox.limits import Limits


def numbers(key):
    return [float(Fraction(part.partition("=")[2])) for part in key.split(",")]


def tabled(name, target=None, epsilon=0.1):
    return Tabled(name, named_class(name)[0], target, epsilon)


def measure(task, m, repeat, *learners, seed=0):
    player_specs = [
        player_spec for spec in learners for player_spec in resolve(spec, "learner", Limits())
    ]
    return run_experiment(Experiment(task, 0.05, m, repeat, seed, player_specs)).record


def near(chance, runs):
    """Four standard errors of a rate."""
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / runs))


@pytest.mark.parametrize(("key", "golden"), GOLDEN["pac"].items())
def test_the_closed_forms_are_the_golden_ones(key, golden):
    size, epsilon, delta = numbers(key)
    task = Independent(int(size), epsilon)
    m = formulas.enough_examples(task.size, epsilon, delta)
    assert m == golden["m"]
    assert formulas.failure_bound(task.size, epsilon, m) == pytest.approx(golden["bound"])
    assert task.exact(m) == pytest.approx(golden["independent"])
    assert next(k for k in count() if task.exact(k) <= delta) == golden["least_m_independent"]
    if golden["disjoint"] is None:
        with pytest.raises(UsageError, match="room for 21 hypotheses"):
            Disjoint(task.size, epsilon)
    else:
        assert Disjoint(task.size, epsilon).exact(m) == pytest.approx(golden["disjoint"])


@pytest.mark.parametrize("m", [0, 255, 300, 500, 700, 1200, 3000])
def test_the_disjoint_form_survives_its_cancellation(m):
    terms = ((-1) ** (j + 1) * comb(256, j) * Fraction(256 - j, 256) ** m for j in range(1, 257))
    assert formulas.disjoint_failure(256, 1 / 256, m) == pytest.approx(float(sum(terms)), rel=1e-12)


@pytest.mark.parametrize(
    ("name", "target"), [("thresholds:5", 2), ("all:3", 5), ("singletons:4", 1)]
)
@pytest.mark.parametrize("epsilon", [0.2, 0.4, 0.5])
def test_a_small_class_fails_as_often_as_listing_every_sample_says(name, target, epsilon):
    task = tabled(name, target, epsilon)
    bad = [row for row in task.table != task.table[target] if row.mean() >= epsilon]
    samples = list(product(range(task.points), repeat=4))
    failures = sum(any(not row[list(sample)].any() for row in bad) for sample in samples)
    assert task.exact(4) == pytest.approx(failures / len(samples))


@pytest.mark.parametrize(
    "task",
    [
        Independent(10, 0.1),
        Disjoint(11, 0.1),
        tabled("thresholds:100", 30, 0.05),
        tabled("singletons:20", 20, 0.05),
        tabled("all:12", None, 0.15),
    ],
    ids=lambda task: task.name,
)
def test_sampling_agrees_with_the_closed_form_under_the_bound(task):
    record = measure(task, 28, 1000)
    assert 0.05 < record.exact < record.bound
    assert record.failure_rate == near(record.exact, 1000)


def test_a_rival_whose_risk_is_exactly_epsilon_is_a_failure():
    record = measure(Independent(50, 0.1), 1, 100)
    assert record.failure_rate == 1
    assert record.erm.risk == pytest.approx(0.1)


def test_a_class_with_no_bad_hypothesis_never_fails():
    for task in (Independent(1, 0.1), tabled("singletons:30", epsilon=0.5)):
        record = measure(task, 1, 50)
        assert (record.failure_rate, record.exact) == (0, 0)
        assert record.failure_ci95[1] > 0


def test_no_closed_form_is_claimed_where_errors_overlap():
    assert tabled("singletons:20", 3).exact(10) is None


def test_the_curves_pass_through_the_reported_figures():
    findings = run_experiment(Experiment(tabled("thresholds:40"), 0.05, 17, 300))
    at_m = findings.sizes == 17
    assert findings.failure_rates[at_m] == pytest.approx(findings.record.failure_rate)
    for row, risks in findings.risks:
        assert risks.curve[at_m] == pytest.approx(row.risk)
        assert (np.diff(risks.curve) <= 1e-12).all()


def test_the_seed_decides_the_samples():
    first, again, other = (measure(Independent(10, 0.1), 25, 500, seed=s) for s in (1, 1, 2))
    assert first == again
    assert first.failure_rate != other.failure_rate


def test_wilsons_interval_is_newcombes_worked_example():
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_memory_does_not_grow_with_runs_times_hypotheses():
    tracemalloc.start()
    measure(Independent(2000, 0.5), 20, 2000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * 2000 * 8


def test_too_much_work_is_refused_with_the_most_that_would_do():
    with pytest.raises(UsageError, match=r"lower --repeat to 19$"):
        plan_pac(size=1_000_000, epsilon=0.001)


@pytest.mark.parametrize(("key", "risk"), GOLDEN["memorizer_risk"].items())
def test_the_memorizer_is_wrong_on_the_positives_that_it_has_not_seen(key, risk):
    points, m, positive = numbers(key)
    task = tabled(f"thresholds:{int(points)}", int(points * (1 - positive)))
    record = measure(task, int(m), 10_000 if points < 10 else 200)
    assert record.memorizer.exact_risk == pytest.approx(risk)
    assert record.memorizer.risk == pytest.approx(risk, rel=0.03)


def test_an_inductive_bias_beats_memory():
    record = measure(tabled("thresholds:200"), 30, 200)
    assert record.erm.risk < 0.1 < 0.4 < record.memorizer.risk


@pytest.mark.parametrize(("m", "risk"), GOLDEN["online_to_batch_risk"].items())
def test_halving_converted_has_the_golden_risk_within_its_guarantee(m, risk):
    (row,) = measure(tabled("thresholds:7", 6), int(m), 20_000, "halving").learners
    low, high = row.risk_ci95
    assert row.risk == pytest.approx(risk, abs=high - low)
    assert high - low < 0.04 * risk
    assert (row.risk_bound, row.verdict) == (pytest.approx(3 / int(m)), "held")


def test_consistent_is_the_worst_erm_on_the_independent_class():
    task = Independent(10, 0.2)
    (row,) = measure(task, 15, 4000, "consistent").learners
    risk = np.mean([task.epsilon * task.exact(seen) for seen in range(15)])
    assert row.risk == pytest.approx(risk, rel=0.03)


def test_a_false_guarantee_is_found_out():
    class Boaster(Learner):
        def predict(self, x):
            return 0.5

        def guarantee(self):
            return Guarantee(1.0)

    (row,) = measure(Disjoint(5, 0.1), 10, 5, Boaster).learners
    assert (row.risk, row.risk_bound, row.verdict) == (0.5, 0.1, "violated")


def test_every_learner_meets_the_same_samples():
    class Ones(Learner):
        def predict(self, x):
            return 1.0

    class Zeros(Learner):
        def predict(self, x):
            return 0.0

    ones, zeros = (
        convert(resolve(cls, "learner", Limits())[0], tabled("thresholds:9"), 20, 30, 0, Limits())
        for cls in (Ones, Zeros)
    )
    assert ones.risks.at_m + zeros.risks.at_m == pytest.approx(np.ones(30))
