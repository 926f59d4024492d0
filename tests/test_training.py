import json
import pickle
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, TINY, iot_ids, refused

from iot_ids import Detector, load_dataset, read_flows, train_detector
from iot_ids.building import recipes, training
from iot_ids.data.synthetic import synthetic_table
from iot_ids.detector import folder
from iot_ids.errors import InputError
from iot_ids.models.registry import NETWORKS
from iot_ids.pipeline.protocols import Rows, strict
from iot_ids.pipeline.splitting import split
from iot_ids.records import environment, read_record
from iot_ids.settings import defaults

SMALL = {"tuning.trials": 1, "lightgbm.trees": 20}
FORMATS = ROOT / "tests" / "formats"


def train(flows, out, **options):
    lines = []
    detector = train_detector(flows, out, **{"settings": SMALL, "report": lines.append} | options)
    return detector, "\n".join(lines)


def own_table(rows=2000, seed=0):
    random = np.random.default_rng(seed)
    label = random.integers(2, size=rows)
    return pd.DataFrame(
        {
            "bytes": random.lognormal(5 + 2 * label).round(2),
            "seconds": random.exponential(1 + label).round(4),
            "proto": random.choice(["tcp", "udp"], rows),
            "label": label,
        }
    )


@pytest.fixture
def read(tmp_path):
    def read(table, **options):
        table.to_csv(tmp_path / "flows.csv", index=False)
        return read_flows(tmp_path / "flows.csv", **options)

    return read


@pytest.mark.parametrize("model", ["lightgbm", *NETWORKS])
def test_exported_scores_are_the_trained_models(model, tiny, tmp_path, monkeypatch):
    kept = []
    monkeypatch.setattr(
        training, "fit_model", lambda *task: kept.append(recipes.fit_model(*task)) or kept[0]
    )
    flows = load_dataset("unsw_nb15", settings=tiny.data)
    settings = {f"{name}.{key}": value for name, section in tiny for key, value in section}
    # Long enough for the scores to differ by flow, or any constant would pass.
    settings |= {"training_b.epochs": 12, "training_b.batch_size": 32, "encoder.filters": 8}
    settings |= {
        "pso_hp.filters": "8, 12",
        "training_stepped.epochs": 25,
        "training_stepped.batch_size": 32,
    }
    multiclass = len(model) % 2 == 0
    detector, _ = train(
        flows, tmp_path / "model", model=model, settings=settings, multiclass=multiclass
    )
    [trained] = kept
    expected = 1 - trained.predict_proba(trained.features.transform(flows.frame))[:, 0]
    assert np.ptp(expected) > 1e-2
    is_capped = "Training was capped at 350 rows" in (tmp_path / "model/card.md").read_text()
    assert is_capped == model.startswith("dl_")
    np.testing.assert_allclose(detector.predict(flows.frame)["score"], expected, rtol=0, atol=1e-5)
    assert detector.predict(flows.frame[:1])["score"][0] == pytest.approx(expected[0], abs=1e-5)
    for file in (tmp_path / "model").iterdir():
        assert (
            str(ROOT).encode() not in file.read_bytes()
            and b"site-packages" not in file.read_bytes()
        )


def test_the_budget_holds_on_new_flows_and_the_card_is_true(read, tmp_path):
    detector, _ = train(read(own_table(12_000)), tmp_path / "model", max_fpr=0.05)
    new = own_table(20_000, seed=1)
    flagged = detector.predict(new)["prediction"].groupby(new["label"]).mean()
    assert 0.02 < flagged[0] <= 0.05
    results = detector.description.training["test"]["distinct"]
    assert results["recall"] == pytest.approx(flagged[1], abs=0.05)
    assert (
        f"| False-positive rate | {results['fpr']:.2%} |"
        in (tmp_path / "model/card.md").read_text()
    )


def test_copies_of_a_flow_count_once_and_then_in_full(read, tmp_path):
    table = own_table()
    detector, _ = train(read(pd.concat([table] * 3)), tmp_path / "model")
    facts = detector.description.training
    assert sum(facts["parts"].values()) == len(table.drop_duplicates())
    assert facts["test"]["with_duplicates"]["benign"] == 3 * facts["test"]["distinct"]["benign"]


def test_a_small_file_gets_the_tightest_budget_and_no_tighter(read, tmp_path):
    flows = read(own_table(400))
    detector, said = train(flows, tmp_path / "model")
    budget = detector.description.training["max_fpr"]
    assert 0.05 < budget < 0.15 and f"is {100 * budget:g}%" in said
    train(flows, tmp_path / "same", max_fpr=budget)
    with pytest.raises(InputError, match=f"tightest budget that they support is {budget}"):
        train(flows, tmp_path / "tight", max_fpr=0.01)
    assert not (tmp_path / "tight").exists()


def test_a_second_label_stops_training_and_a_strong_feature_is_reported(read, tmp_path):
    table = own_table()
    table["kind"] = np.where(table["label"], np.resize(["scan", "flood"], len(table)), "")
    table["ttl"] = np.where(table["label"] ^ (table.index % 100 == 0), 254, 64)
    with pytest.raises(InputError, match=r"column 'kind' determines.*--drop"):
        train(read(table), tmp_path / "model")
    assert "'ttl' alone" in train(read(table, drop=["kind"]), tmp_path / "model")[1]


def test_free_text_is_left_out_and_empty_cells_are_learnt_from(read, tmp_path):
    table = own_table().assign(remark=lambda t: "ticket " + t.index.astype(str))
    table.loc[(table["label"] == 1) & (table.index % 4 > 0), "seconds"] = np.nan
    detector, said = train(read(table), tmp_path / "model")
    assert "'remark' has a new value" in said
    assert detector.predict_one({"bytes": 150, "seconds": None, "proto": "tcp"})["prediction"] == 1


def test_a_narrow_table_gives_a_papers_network_all_its_columns(read, tmp_path):
    settings = {"gwo.iterations": 1, "training_a.epochs": 1}
    detector, _ = train(read(own_table(500)), tmp_path / "model", model="mlp", settings=settings)
    assert len(detector.description.inputs) == 4


def test_classes_are_named_and_users_text_stays_text(read, tmp_path):
    table = own_table().rename(columns={"proto": "<b>|$a_b$"})
    table["label"] = np.where(table["label"], np.where(table["seconds"] > 1, "=1+1", "<i>x"), "ok")
    table.loc[0, "label"] = "rare"
    detector, said = train(read(table, benign="ok"), tmp_path / "model", multiclass=True)
    answers = detector.predict(table)
    assert ((answers["class"] == "ok") == (answers["prediction"] == 0)).all()
    assert (answers["class"] == table["label"])[answers["prediction"] == 1].mean() > 0.9
    assert "'rare' has 1 distinct" in said and "<" not in (tmp_path / "model/card.md").read_text()
    output = iot_ids("detect", tmp_path / "model", tmp_path / "flows.csv").stdout
    assert ",'=1+1" in output and ",=1+1" not in output


def test_categories_that_are_digits_survive_saving(tmp_path):
    table = synthetic_table("ton_iot", 1000).assign(http_trans_depth=np.resize([1, 2], 1000))
    table.to_csv(tmp_path / "flows.csv")
    detector, _ = train(read_flows(tmp_path / "flows.csv"), tmp_path / "model")
    assert detector.description.seen["http_trans_depth"] == ("1", "2")


def test_a_detector_can_go_to_another_process_and_explain_no_flows():
    detector, flows = (
        Detector.load(FORMATS / "detector-1-lightgbm"),
        pd.read_csv(FORMATS / "synthetic-flows.csv"),
    )
    assert pickle.loads(pickle.dumps(detector)).predict(flows).equals(detector.predict(flows))
    assert list(detector.explain(flows[:0])) == list(detector.explain(flows))


def test_a_cap_that_is_not_reached_is_not_reported(read, tmp_path, monkeypatch):
    monkeypatch.setattr("iot_ids.building.export.to_onnx", lambda *_: b"")
    flows, settings = (
        read(own_table(300)),
        defaults().changed({"caps.training_rows": 40_000, "training_b.epochs": 1}),
    )
    rows = Rows(
        dataset="", data_sha256="", protocol=strict(settings), task="binary", seed=0, max_rows=None
    )
    assert recipes.fit_model("dl_base", split(flows, rows), rows, settings, len).cap is None


def test_a_machine_without_git_has_no_commit(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert environment.__wrapped__()["commit"] is None


def test_too_large_a_matrix_is_refused(read, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MAX_CELLS", 1000)
    with pytest.raises(InputError, match="2,000 rows of 4 encoded columns"):
        train(read(own_table()), tmp_path / "model")


def test_a_failure_in_writing_leaves_nothing(read, tmp_path, monkeypatch):
    def until_the_card(path, content, write=folder.write_atomically):
        if path.name == folder.CARD:
            raise OSError("No space left on device")
        write(path, content)

    monkeypatch.setattr(folder, "write_atomically", until_the_card)
    with pytest.raises(OSError, match="No space"):
        train(read(own_table()), tmp_path / "model")
    assert [path.name for path in tmp_path.iterdir()] == ["flows.csv"]


def test_the_command_trains_once_and_keeps_what_is_there(tmp_path):
    own_table(600).to_csv(tmp_path / "flows.csv")
    command = ("train", tmp_path / "flows.csv", "--out", tmp_path / "model")
    assert iot_ids(*command).returncode == 0
    before = {path.name: path.read_bytes() for path in (tmp_path / "model").iterdir()}
    assert set(before) == {"card.md", "detector.json", "model.txt"}
    assert "exists already" in refused(iot_ids(*command, "--seed", 1))
    assert before == {path.name: path.read_bytes() for path in (tmp_path / "model").iterdir()}


def test_one_class_is_refused(tmp_path):
    flows = load_dataset("ton_iot", settings=defaults().data.but(synthetic_rows=200))
    with pytest.raises(InputError, match="one class only"):
        train(replace(flows, attack=flows.attack.where(flows.label == 0, "normal")), tmp_path / "m")


@pytest.mark.parametrize("model", ["lightgbm", "cnn_lstm"])
def test_detectors_of_format_1_give_the_scores_that_they_gave(model):
    flows = pd.read_csv(FORMATS / "synthetic-flows.csv")
    answers = Detector.load(FORMATS / f"detector-1-{model}").predict(flows)
    np.testing.assert_allclose(answers["score"], flows[f"score of {model}"], rtol=0, atol=1e-5)
    assert answers["prediction"].tolist() == flows[f"prediction of {model}"].tolist()


def test_a_record_of_format_1_opens_whole():
    record = read_record(FORMATS / "record-1.json")
    assert record == json.loads((FORMATS / "record-1.json").read_text())
    matrix = np.array(record["confusion"])
    assert record["metrics"]["accuracy"] == pytest.approx(matrix.trace() / matrix.sum())


def edited(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("detector.json", None, "no model folder"),
        ("model.txt", None, "model.txt is missing"),
        ("model.txt", lambda text: text[:-99], "model.txt is not the file"),
        ("detector.json", lambda text: text[:-99], "cannot be read"),
        ("detector.json", lambda text: "[]", "cannot be read"),
        ("detector.json", edited(format=2, other="field"), "format 2, newer"),
        ("detector.json", edited(threshold="high"), "threshold in detector.json"),
        ("detector.json", edited(file="../secret"), "file in detector.json"),
        ("detector.json", edited(inputs=[["nothing", None]]), "do not agree"),
        ("detector.json", edited(inputs=[["duration", None]]), "not that of its model"),
    ],
)
def test_a_damaged_folder_names_its_fault(tmp_path, file, change, message):
    model = shutil.copytree(FORMATS / "detector-1-lightgbm", tmp_path / "model")
    if change:
        (model / file).write_text(change((model / file).read_text()))
    else:
        (model / file).unlink()
    with pytest.raises(InputError, match=message):
        Detector.load(model)


def test_your_data_goes_through_the_study(tmp_path):
    table = own_table(700).assign(note=lambda t: t["label"])
    table["label"] = np.where(table["label"], np.resize(["DoS", "$a_b$ <b>#x"], 700), "ok")
    table.to_csv(tmp_path / "flows.csv", index=False)
    section = "\n[dataset office]\npath = flows.csv\nbenign = ok\n"
    settings, out = tmp_path / "mine.ini", tmp_path / "out"
    notebooks = [
        word
        for name in ("study_a", "study_b", "unseen_attacks", "claims")
        for word in ("--notebook", name)
    ]
    study = ("study", "--settings", settings, "--out", out, "--jobs", 1, *notebooks)

    settings.write_text(TINY.read_text() + section)
    assert "'note' determines the label" in refused(iot_ids(*study))
    settings.write_text(TINY.read_text() + section + "drop = note\n")
    done = iot_ids(*study)
    assert done.returncode == 0, done.stderr
    assert [path.name for path in (out / "paper/results").iterdir()] == ["office"]
    assert "office: own data, 700 rows" in (out / "paper/tables/metrics_a-office.csv").read_text()
    assert str(tmp_path) not in (out / "paper/manifest.json").read_text()
    assert (
        iot_ids(
            "verify", "--out", out, "--settings", settings, "--count", 1, "--jobs", 1
        ).returncode
        == 0
    )


def test_a_benchmarks_other_form_is_scored_alike(tmp_path):
    table = synthetic_table("unsw_nb15", 1500).assign(
        rate=lambda t: (t.spkts + t.dpkts - 1) / t.dur
    )
    table.to_csv(tmp_path / "flows.csv", index=False)
    detector, _ = train(read_flows(tmp_path / "flows.csv"), tmp_path / "model")
    other = table.drop(columns="rate").rename(columns={"smean": "smeansz"})
    pd.testing.assert_frame_equal(detector.predict(other), detector.predict(table))
