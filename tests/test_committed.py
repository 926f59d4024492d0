"The committed study is whole and current, and the README says what it says."

import json
import shutil

from conftest import ROOT, iot_ids
from pypdf import PdfReader

import iot_ids as package
from iot_ids.report import detectors
from iot_ids.report.paper import build_paper
from iot_ids.report.results import Results
from iot_ids.report.tables import percent
from iot_ids.settings import load_settings
from iot_ids.study.experiments import EXPERIMENTS, plan_runs

RESULTS = Results.load(ROOT)


def test_no_record_is_missing_or_stale():
    datasets = RESULTS.manifest.datasets
    planned = {
        run.path
        for run in plan_runs(
            dict.fromkeys(EXPERIMENTS, tuple(datasets)), load_settings("standard"), datasets
        )
    }
    present = {
        path.relative_to(ROOT / "paper/results").as_posix()
        for path in ROOT.glob("paper/results/*/*/*.json")
    }
    assert planned == set(RESULTS.manifest.records) == present


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def test_the_records_alone_rebuild_the_paper_and_a_changed_one_is_noticed(tmp_path, capsys):
    shutil.copytree(ROOT / "paper/results", tmp_path / "paper/results")
    shutil.copy(ROOT / "paper/manifest.json", tmp_path / "paper")
    built = iot_ids("paper", "--out", tmp_path)
    assert built.returncode == 0 and "No longer true" not in built.stderr, built.stderr
    for pattern, content in {
        "paper/tables/*": lambda path: path.read_text(),
        "paper/findings.md": lambda path: path.read_text(),
        "paper/*.pdf": text_of,
        "figures/*": lambda path: path.stat().st_size > 0,
    }.items():
        rebuilt, committed = (
            {path.name: content(path) for path in root.glob(pattern)} for root in (tmp_path, ROOT)
        )
        assert rebuilt == committed

    for path in tmp_path.glob("paper/results/ton_iot/study_a/published-table5-cnn_lstm-*"):
        record = json.loads(path.read_text())
        record["metrics"]["accuracy"] = 0.999
        path.write_text(json.dumps(record))
    assert "No longer true" in text_of(build_paper(tmp_path, fresh_since=0))
    assert "reaches 99.90% accuracy on ToN_IoT" in capsys.readouterr().err


def test_the_front_pages_repeat_the_papers_findings():
    index = json.loads((ROOT / "nbs/index.ipynb").read_text())
    pages = (
        (ROOT / "README.md").read_text(),
        "".join(line for cell in index["cells"] for line in cell["source"]),
    )
    findings = (ROOT / "paper/findings.md").read_text()
    assert findings and all(" ".join(findings.split()) in " ".join(page.split()) for page in pages)


def test_the_front_pages_give_the_studys_seeds():
    said = "{strict} for attack against benign, {strict_b} for seven classes and {ablation} for the ablations"
    for page in ("README.md", "nbs/index.ipynb"):
        assert said.format(**RESULTS.manifest.settings["seeds"]) in (ROOT / page).read_text()


def test_the_citation_names_this_version():
    assert f"version: {package.__version__}\n" in (ROOT / "CITATION.cff").read_text()
    assert f"{{{package.__version__}}}" in (ROOT / "nbs/guide/citing.md").read_text()


def test_the_readmes_figures_are_those_of_the_records():
    fits = [detectors.binary_fits(RESULTS, name) for name in ("ton_iot", "unsw_nb15", "cicids2017")]
    for model in ("cnn_lstm", "dnn", "compact", "lightgbm"):
        cells = " | ".join(percent(detectors.errors(each[model])) for each in fits)
        assert f"| {cells} |" in (ROOT / "README.md").read_text()
