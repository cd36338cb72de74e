"""River's and scikit-learn's estimators as learners, and trained models as sources."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
from river import compose, evaluate, linear_model, metrics, naive_bayes, preprocessing
from scipy import sparse
from sklearn import linear_model as scikit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from arena import UsageError, play_match, run_tournament

RNG = np.random.default_rng(0)
X = RNG.normal(size=(80, 3))
TARGET = X @ [1.0, -2.0, 0.5] + RNG.normal(size=80)
Y = np.where(TARGET > 0, 1, -1)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"])


def progressive(model, labels, metric):
    rows = zip(FRAME.to_dict("records"), labels.tolist(), strict=True)
    return evaluate.progressive_val_score(rows, model.clone(), metric)


@pytest.mark.parametrize(
    "model",
    [
        linear_model.PAClassifier(),
        compose.Select("a", "b")
        | preprocessing.StandardScaler()
        | linear_model.LogisticRegression(),
        naive_bayes.GaussianNB(),
    ],
    ids=str,
)
def test_a_river_classifier_errs_as_in_its_own_progressive_validation(model):
    counts = progressive(model, Y > 0, metrics.Accuracy()).cm
    match = play_match(model, (FRAME, Y), moves=True)
    answered = match.moves["move"] != 0  # River does not count a round without a prediction
    assert answered.sum() == counts.n_samples
    assert match.moves["loss"][answered].sum() == counts.n_samples - counts.total_true_positives


def test_a_river_regressor_loses_as_in_its_own_progressive_validation():
    model = preprocessing.StandardScaler() | linear_model.LinearRegression()
    error = progressive(model, TARGET, metrics.MSE()).get()
    assert play_match(model, (FRAME, TARGET)).loss == pytest.approx(80 * error)


@pytest.mark.parametrize(
    ("make", "labels", "first"),
    [(scikit.SGDClassifier, Y, {"classes": [-1, 1]}), (scikit.SGDRegressor, TARGET, {})],
)
def test_a_scikit_learn_model_predicts_and_then_fits_each_row(make, labels, first):
    model, moves = make(random_state=0), [0.0]
    model.partial_fit(X[:1], labels[:1], **first)
    for t in range(1, 30):
        moves.append(model.predict(X[t : t + 1])[0])
        model.partial_fit(X[t : t + 1], labels[t : t + 1])
    # What the model has learnt by now must not reach the match.
    assert play_match(model, (X[:30], labels[:30]), moves=True).moves["move"].tolist() == moves


@pytest.mark.parametrize(
    "model", [linear_model.Perceptron(), scikit.Perceptron(fit_intercept=False)]
)
def test_an_estimator_takes_sparse_rows(model):
    wide = sparse.hstack([sparse.coo_array(X[:20]), sparse.coo_array((20, 200_000))])
    assert (
        play_match(model, (wide, Y[:20])).mistakes == play_match(model, (X[:20], Y[:20])).mistakes
    )


def test_each_game_has_its_own_clone_in_workers_too(tmp_path):
    model = linear_model.PAClassifier(C=1, mode=1, learn_intercept=False)
    options = {"rounds": 40, "repeat": 3, "out": tmp_path / "a.arena"}
    result = run_tournament([model, "pa-1"], "noisy", jobs=2, **options)
    theirs, ours = result.to_frame().mistakes
    assert theirs == pytest.approx(ours, abs=1)  # they break the tie of round 1 differently
    assert not model.weights


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (SVC(), "has partial_fit"),
        (scikit.SGDClassifier, "such as SGDClassifier(), and not its class"),
        (preprocessing.StandardScaler(), "neither a classifier nor a regressor"),
    ],
)
def test_what_cannot_learn_online_is_refused(model, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        play_match(model, (X, Y))


@pytest.mark.parametrize(
    "model", [scikit.LogisticRegression(), make_pipeline(StandardScaler(), SVC())]
)
@pytest.mark.parametrize("words", [(0, 1), ("ham", "Spam")])
def test_a_trained_source_gives_its_own_scores(model, words):
    labels = np.array(words)[(Y > 0).astype(int)]
    model.fit(FRAME, labels)
    upper_is_second = model.classes_[1] == words[1]
    with warnings.catch_warnings(action="error"):
        match = play_match("source-only", (FRAME, labels), source=model, moves=True)
    scores = model.decision_function(FRAME)
    assert match.moves["move"] == pytest.approx(scores if upper_is_second else -scores)
    assert match.mistakes == (model.predict(FRAME) != labels).sum()


@pytest.mark.parametrize("learner", ["paio", "homotl-1", "homotl-2", "hetotl"])
def test_weights_are_a_source_as_a_list_a_file_or_a_function(tmp_path, learner):
    weights = [1.0, -2.0] if learner == "hetotl" else [1.0, -2.0, 0.5]

    class Model:
        n_features_in_ = len(weights)

        def decision_function(self, x):
            return x @ weights

    np.save(tmp_path / "w.npy", weights)
    matches = [
        play_match(learner, (X, Y), source=s) for s in (weights, tmp_path / "w.npy", Model())
    ]
    assert len({(match.mistakes, match.verdict) for match in matches}) == 1
    assert (matches[0].verdict, matches[0].mistakes < 25) == ("held", True)


def test_an_adversary_turns_away_from_a_trained_source():
    match = play_match("source-only", "treacherous", source=SVC().fit(X, Y), rounds=100, repeat=2)
    assert match.mistakes > 80
    assert match.data == "The source is a trained SVC on 3 features."


def test_a_confined_plugin_can_ask_a_linear_source(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from arena import Learner\n"
        "class Mine(Learner):\n"
        "    game = 'classification'\n"
        "    def predict(self, x):\n"
        "        return self.rules.source.decision_function(x[None])[0]\n"
    )
    model = scikit.LogisticRegression().fit(X, Y)
    match = play_match(tmp_path / "mine.py", (X, Y), source=model)
    assert match.mistakes == (model.predict(X) != Y).sum()
    assert (
        "in_process=True" in play_match(tmp_path / "mine.py", (X, Y), source=SVC().fit(X, Y)).error
    )


def test_a_stored_match_is_not_reused_for_another_model(tmp_path):
    right, wrong = (
        play_match("source-only", (X, Y), source=SVC().fit(X, y), out=tmp_path / "a.arena")
        for y in (Y, -Y)
    )
    assert right.mistakes + wrong.mistakes == 80


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (SVC(), "fit it on two classes first"),
        (SVC().fit(X, np.arange(80) % 3), "one score a row"),
        (scikit.LinearRegression().fit(X, Y), "has no decision_function"),
        (SVC().fit(FRAME[["b", "a", "c"]], Y), "feature 1 is 'b', and the target's is 'a'"),
        ([1.0, np.nan, 0], "one finite weight for each feature"),
        (np.ones(4), "4 features and the target 3"),
    ],
)
def test_a_trained_source_that_does_not_fit_is_refused(source, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        play_match("paio", (FRAME, Y), source=source)
