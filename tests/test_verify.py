import json
import shutil

import pytest
from conftest import ROOT, TINY, iot_ids, refused

from iot_ids.data.synthetic import synthetic_table
from iot_ids.study.study import Study
from iot_ids.study.verification import Verification


def write_flows(data, seed):
    (data / "ton_iot").mkdir(parents=True)
    synthetic_table("ton_iot", 900, seed).to_csv(data / "ton_iot" / "flows.csv", index=False)
    return data


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verify")
    study = Study(
        write_flows(folder / "data", 0), settings=TINY, out=folder / "out", report=lambda line: None
    )
    study.compute(study.declare(["data", "pooling", "baselines"]), jobs=1)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def verify(folder, *arguments):
    return iot_ids("verify", "--out", folder / "out", "--jobs", 1, *arguments)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def alter(folder, metric):
    [path] = folder.glob("out/paper/results/*/pooling/*.json")
    record = json.loads(path.read_text())
    record["metrics"][metric] -= 0.001
    path.write_text(json.dumps(record))
    return path


def test_an_honest_study_passes_and_is_left_alone(folder):
    before = contents(folder)
    result = verify(folder, "--data", folder / "data", "--each", "--count", 1)
    lines = [line.split() for line in result.stdout.splitlines()]
    assert result.returncode == 0 and {verdict for verdict, _ in lines} == {"same"}
    assert sorted(path.split("/")[1] for _, path in lines) == [
        "baselines",
        "data",
        "pooling",
        "study_a",
    ]
    assert contents(folder) == before


def test_an_altered_accuracy_fails_without_a_repeat(folder):
    path = alter(folder, "accuracy")
    result = verify(folder, "--count", 0)
    assert result.returncode == 1 and f"{path.name}  metrics.accuracy" in result.stdout


def test_an_altered_auc_fails_when_repeated(folder):
    result = verify(folder, "--data", folder / "data", alter(folder, "roc_auc"))
    assert result.returncode == 1 and "metrics.roc_auc" in result.stdout


def test_missing_damaged_and_swapped_records_are_named(folder):
    missing, cut, emptied, swapped, other, *_ = sorted(
        folder.glob("out/paper/results/*/baselines/*")
    )
    missing.unlink()
    cut.write_text(cut.read_text()[:200])
    emptied.write_text('{"format": 1}')
    shutil.copy(other, swapped)
    found = {
        run.path.split("/")[-1]: each.reason.split()[0]
        for run, each in Verification(folder / "out", None).faults()
    }
    assert found == {
        missing.name: "missing",
        cut.name: "damaged",
        emptied.name: "damaged",
        swapped.name: "key",
    }


def test_a_manifest_without_study_bs_own_counts_keeps_its_seeds(tmp_path):
    manifest = json.loads((ROOT / "paper/manifest.json").read_text())
    seeds = manifest["settings"]["seeds"]
    del seeds["strict_b"], seeds["published_b"]
    seeds |= {"strict": 1, "published": 1, "ablation": 1}
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper/manifest.json").write_text(json.dumps(manifest))
    assert {run.rows.seed for run in Verification(tmp_path, None).runs if run.kind == "fit"} == {42}


def test_other_data_is_refused_and_not_blamed_on_the_records(folder):
    assert "--data" in refused(verify(folder))
    assert "no folder ton_iot" in refused(verify(folder, "--data", folder))
    assert "other data" in refused(verify(folder, "--data", write_flows(folder / "other", 1)))


def test_the_committed_records_agree_with_themselves():
    assert not list(Verification(ROOT, None).faults())
