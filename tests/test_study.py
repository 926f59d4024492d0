"The whole study at tiny budgets, through the command line, and `compare` against its records."

import json

import numpy as np
import pandas as pd
import pytest
from conftest import TINY, iot_ids
from pypdf import PdfReader
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import LinearSVC
from torch import nn

from iot_ids import NetClassifier, build_network, compare, load_dataset, split_indices
from iot_ids.data.synthetic import synthetic_table
from iot_ids.errors import InputError
from iot_ids.report.paper import MAKERS
from iot_ids.report.results import Results, values
from iot_ids.settings import load_settings
from iot_ids.study.notebooks import find_notebooks
from iot_ids.study.study import results_of


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    result = iot_ids("study", "--settings", TINY, "--out", out)
    assert result.returncode == 0, result.stderr
    return out


def pages(out):
    return [page.extract_text() for page in PdfReader(out / "paper/paper.pdf").pages]


def test_every_exhibit_and_notebook_is_made(out):
    made = {
        path.stem.partition("-")[0]
        for path in [*out.glob("figures/*.png"), *out.glob("paper/tables/*.csv")]
    }
    assert made == {maker.__name__ for maker in MAKERS}
    executed = list(out.glob("nbs/results/*/*.ipynb"))
    assert {path.name for path in executed} == {each.path.name for each in find_notebooks()}
    for text in (path.read_text() for path in executed):
        assert "There are no records" not in text and str(out) not in text


def test_synthetic_results_say_so_and_judge_no_claim(out):
    assert all("Synthetic data" in page and "Conclusion" not in page for page in pages(out))
    assert not (out / "paper/findings.md").exists()
    for path in out.glob("paper/tables/*.csv"):
        assert pd.read_csv(path)["Note"].str.contains("Synthetic data").all(), path
    for path in out.glob("figures/*.pdf"):
        assert "Synthetic data" in PdfReader(path).pages[0].extract_text(), path
    assert set(pd.read_csv(out / "paper/tables/verdicts_a.csv")["Verdict"]) == {
        "cannot be tested on our data"
    }


def test_records_describe_themselves(out):
    results = Results.load(out)
    assert len(results.records) == len(results.manifest.records)
    for record in results.records:
        assert {"format", "kind", "experiment", "dataset", "profile"} <= set(record)
        assert {"settings", "data_sha256", "commit", "libraries", "hardware", "seconds"} <= set(
            record["provenance"]
        )
        json.dumps(record, allow_nan=False)
    for record in results.find(kind="fit"):
        assert record["metrics"]["accuracy"] == pytest.approx(
            np.trace(record["confusion"]) / np.sum(record["confusion"])
        )


def test_compact_gets_the_rows_of_study_b(out):
    results = Results.load(out)
    ours, theirs = (
        results.fits("ton_iot", "study_b", "seven_classes")[model][0]["rows"]
        for model in ("compact", "dl_base")
    )
    assert ours["fitted"] == np.minimum(theirs["training"], theirs["fitted"]).tolist()


def test_compare_repeats_the_studys_own_network(out, tiny):
    table = compare(build_network("mlp", 30), "ton_iot", out=out)
    fits = Results.load(out).fits("ton_iot", "study_a")
    assert table.loc["mlp", "difference"] == pytest.approx(0, abs=1e-7)
    assert table.loc["rnn", "accuracy"] == values(fits["rnn"], "metrics", "accuracy").mean()
    assert table.loc["yours", "seeds"] == 2 and "Synthetic" in table.loc["yours", "note"]


def test_compare_repeats_compact_on_the_capped_rows(out, tiny):
    small = {
        f"{section}.{key}": value
        for section in ("compact", "training_compact")
        for key, value in getattr(tiny, section)
    }
    table = compare(
        NetClassifier(settings=small), "ton_iot", task="classes", metric="macro_f1", out=out
    )
    assert (
        table.loc["compact", "difference"] == pytest.approx(0, abs=1e-7)
        and "dl_pso_ce" in table.index
    )


@pytest.mark.parametrize(
    "model",
    [RandomForestClassifier(10), LinearSVC(), nn.Sequential(nn.LazyLinear(1), nn.Flatten(0))],
)
def test_compare_takes_any_model_and_writes_nothing(out, model):
    before = {path: path.stat().st_mtime_ns for path in out.rglob("*")}
    table = compare(model, "cicids2017", inputs="paper", out=out)
    assert table.loc["yours", "roc_auc"] > 0.6 and table.equals(
        compare(model, "cicids2017", inputs="paper", out=out)
    )
    assert before == {path: path.stat().st_mtime_ns for path in out.rglob("*")}


def test_compare_refuses_a_network_that_lacks_its_teacher(out):
    with pytest.raises(InputError, match="NetClassifier"):
        compare(build_network("compact", 30), "ton_iot", out=out)


def test_compare_refuses_other_rows(tmp_path):
    (tmp_path / "ton_iot").mkdir()
    synthetic_table("ton_iot", 200).to_csv(tmp_path / "ton_iot/flows.csv")
    with pytest.raises(InputError, match="nothing can be paired"):
        compare(LinearSVC(), "ton_iot", data=tmp_path)


def test_exported_splits_are_the_studys(tmp_path):
    (tmp_path / "mine.ini").write_text("[quick]\nseeds.strict = 1\ntuning.trials = 1")
    results = results_of(
        ["baselines"], "ton_iot", None, "quick", tmp_path / "mine.ini", tmp_path, False, jobs=1
    )
    indices = split_indices("ton_iot", profile="quick").query("seed == 42 and part == 'test'")
    flows = load_dataset("ton_iot", settings=load_settings("quick").data)
    recorded = {name: entry["rows"] for name, entry in results.records[0]["by_attack"].items()}
    assert flows.attack[indices["row"]].value_counts().to_dict() == recorded


def test_a_users_text_stays_text(tmp_path):
    names = ["=1+1", "<b>x", "#panic()", "$a_b$"]
    table = synthetic_table("ton_iot", 600)
    table["type"] = table["type"].replace(
        dict(zip(["dos", "ddos", "xss", "mitm"], names, strict=True))
    )
    (tmp_path / "ton_iot").mkdir()
    table.assign(
        duration=table["duration"].mask((table["type"] == "=1+1") & (table.index < 100))
    ).to_csv(tmp_path / "ton_iot/flows.csv")
    out = tmp_path / "out"
    result = iot_ids("study", "--data", tmp_path, "--notebook", "data", "--out", out, "--jobs", 1)
    assert result.returncode == 0 and "left out: unsw_nb15, cicids2017, netflow" in result.stderr
    assert all(name in "".join(pages(out)) for name in names)
    assert (
        pd.read_csv(out / "paper/tables/cleaning.csv")["Invalid rows"].str.startswith("'=1+1").all()
    )

    first = (out / "paper/paper.pdf").read_bytes()
    (tmp_path / "ton_iot/flows.csv").unlink()
    assert (
        iot_ids("paper", "--out", out).returncode == 0
        and (out / "paper/paper.pdf").read_bytes() == first
    )
