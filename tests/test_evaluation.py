import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import DescrStatsW

from iot_ids.evaluation.metrics import summarise
from iot_ids.evaluation.significance import Difference, holm, paired_difference
from iot_ids.evaluation.thresholds import budget_threshold, count_alerts, rates
from iot_ids.evaluation.verdicts import FAILS, HOLDS, INCONCLUSIVE, LEAK, Target, verdict

SEEDS = st.integers(0, 10_000)


def predictions(seed, classes):
    random = np.random.default_rng(seed)
    y = np.r_[np.arange(classes), random.integers(classes, size=200)]
    weights = random.random((len(y), classes)) + 0.3 * np.eye(classes)[y]
    return y, weights / weights.sum(1, keepdims=True), random.integers(1, 5, len(y))


@given(SEEDS, st.sampled_from([2, 3, 7]))
def test_metrics_equal_scikit_learns(seed, classes):
    y, probabilities, copies = predictions(seed, classes)
    predicted, average = probabilities.argmax(1), "binary" if classes == 2 else "macro"
    scores, truth = (
        (probabilities[:, 1], y) if classes == 2 else (probabilities, np.eye(classes)[y])
    )
    weighted = {"sample_weight": copies}
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        y, predicted, average=average, zero_division=0, **weighted
    )
    expected = {
        "accuracy": metrics.accuracy_score(y, predicted, **weighted),
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "macro_f1": metrics.f1_score(y, predicted, average="macro", **weighted),
        "balanced_accuracy": metrics.balanced_accuracy_score(y, predicted, **weighted),
        "roc_auc": metrics.roc_auc_score(y, scores, multi_class="ovr", **weighted),
        "pr_auc": metrics.average_precision_score(truth, scores, **weighted),
    }
    ours = summarise(y, probabilities, copies)
    assert {name: ours[name] for name in expected} == pytest.approx(expected)


@given(SEEDS)
def test_weights_are_copies(seed):
    y, probabilities, copies = predictions(seed, 2)
    assert summarise(y, probabilities, copies) == pytest.approx(
        summarise(y.repeat(copies), probabilities.repeat(copies, 0))
    )


@given(SEEDS, st.floats(0.3, 0.7))
def test_rates_at_a_threshold(seed, threshold):
    y, probabilities, _ = predictions(seed, 2)
    ours = rates(count_alerts(y, probabilities[:, 1], np.array([threshold])), np.bincount(y))
    assert ours["f1"][0] == pytest.approx(metrics.f1_score(y, probabilities[:, 1] > threshold))


@given(SEEDS, st.integers(6, 12))
def test_statistics_equal_scipys_and_statsmodels(seed, count):
    first, second = np.random.default_rng(seed).normal(0.9, 0.01, (2, count))
    ours, plain = paired_difference(first - second, 0.25), stats.ttest_rel(first, second)
    assert (ours.paired_t, ours.paired_p) == pytest.approx((plain.statistic, plain.pvalue))
    assert ours.wilcoxon_p == pytest.approx(stats.wilcoxon(first, second).pvalue)
    # The correction is the ordinary test on differences that are spread out by this factor.
    widened = DescrStatsW(ours.mean + (first - second - ours.mean) * np.sqrt(1 + 0.25 * count))
    assert (ours.corrected_t, ours.corrected_p) == pytest.approx(widened.ttest_mean()[:2])
    assert (ours.low, ours.high) == pytest.approx(widened.tconfint_mean())


def test_ten_seeds_let_wilcoxon_survive_holm():
    sweep = paired_difference(np.arange(1, 11) / 100, 0.2).wilcoxon_p
    assert holm([sweep] * 12, 12).max() == pytest.approx(12 * 2 / 2**10)


def test_holm_counts_a_family_that_is_larger_than_declared():
    assert holm([0.001] * 16, 12) == pytest.approx([0.016] * 16)


def test_holm():
    p = [0.03, 0.001, 0.02, 0.4]
    np.testing.assert_allclose(holm(p, 4), [0.06, 0.004, 0.06, 0.4])
    np.testing.assert_allclose(holm(p, 4), multipletests(p, method="holm")[1])


@pytest.mark.parametrize(("budget", "rows"), [(0.01, 299), (0.01, 3000), (0.001, 2995)])
def test_a_budget_is_kept_95_times_in_100(budget, rows):
    samples = stats.lognorm.rvs(3, size=(1500, rows), random_state=0)
    true_rates = stats.lognorm.sf([budget_threshold(sample, budget, 0.95) for sample in samples], 3)
    # Three standard errors of the simulation below 95%; and not so cautious as to be useless.
    assert 0.933 < (true_rates <= budget).mean() < 0.985


def test_tied_scores_keep_the_budget():
    scores = np.repeat([0.0, 0.5], [900, 100])
    assert (scores > budget_threshold(scores, 0.01, 0.95)).mean() == 0
    assert budget_threshold(np.zeros(2994), 0.001, 0.95) is None


@given(st.floats(0, 1), st.floats(0, 1), st.integers(1, 10), st.booleans())
def test_no_verdict_against_a_claim_without_the_evidence(strict, published, seeds, is_subset):
    ours, theirs = (
        Difference(seeds, mean, mean - 0.05, mean + 0.05) for mean in (strict, published)
    )
    outcome, _ = verdict(Target(0.8), ours, [theirs], ["subset"] * is_subset, fewest_seeds=3)
    assert (outcome == HOLDS) == (strict >= 0.8)
    if outcome != HOLDS and (is_subset or seeds < 3 or ours.high >= 0.8):
        assert outcome == INCONCLUSIVE
    assert outcome != FAILS or theirs.high < 0.8
    assert outcome != LEAK or published >= 0.8
