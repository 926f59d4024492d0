import gzip
import io
import select
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from conftest import COMMAND, iot_ids, refused
from hypothesis import given
from hypothesis import strategies as st
from test_reader import UNTIDY
from test_zeek import EDITS, FORMS, LOG, TABLE, damaged, json_lines

from iot_ids import Detector, read_flows, train_detector
from iot_ids.data.headers import MAX_LINE
from iot_ids.data.synthetic import synthetic_log, synthetic_table
from iot_ids.detector import detection
from iot_ids.errors import InputError

FLOWS = synthetic_table("ton_iot", 3000)[:100]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    texts = {"zeek": synthetic_log(3000), "ton": synthetic_table("ton_iot", 3000).to_csv()}
    for name, text in texts.items():
        (folder / "flows").write_text(text)
        settings = {"tuning.trials": 1, "lightgbm.trees": 30}
        train_detector(read_flows(folder / "flows"), folder / name, settings=settings, report=len)
    return folder


def detect(model, content, name="flows.csv"):
    "The output as a table, and what was said."
    source, out, said = model.parent / name, model.parent / "out.csv", []
    text = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
    source.write_bytes(text.encode() if isinstance(text, str) else text)
    detection.detect(model, source, out, said.append)
    return pd.read_csv(out), "\n".join(said)


def test_the_output_is_the_boosters_own_on_pandas_own_encoding(models):
    found, _ = detect(models / "ton", FLOWS.drop(columns=["label", "type"]))
    detector = Detector.load(models / "ton")
    names = [f"{name}_{value}" if value else name for name, value in detector.description.inputs]
    X = pd.get_dummies(FLOWS).reindex(columns=names, fill_value=0).to_numpy(np.float32)
    assert found["score"].tolist() == detector.engine.booster.predict(X).tolist()
    assert list(found)[:5] == ["row", "score", "prediction", "src_ip", "src_port"]
    assert found["row"].tolist() == list(range(100)) and found["src_ip"].equals(FLOWS["src_ip"])
    assert found["prediction"].tolist() == (found["score"] > detector.threshold).tolist()
    assert detector.predict(FLOWS).equals(found[["score", "prediction"]])


@pytest.mark.parametrize("form", UNTIDY)
def test_an_untidy_file_gives_the_clean_scores(models, form):
    found, said = detect(models / "ton", UNTIDY[form](FLOWS))
    assert found["score"].equals(detect(models / "ton", FLOWS)[0]["score"]) and "100 rows" in said


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_log_gives_the_same_output(models, form):
    found, clean = detect(models / "zeek", FORMS[form](TABLE))[0], detect(models / "zeek", LOG)[0]
    pd.testing.assert_frame_equal(found, clean)


def test_every_format_and_block_size_gives_the_same_output(models, monkeypatch):
    table = FLOWS.assign(http_uri=['a,"b"\nc', "/"] * 50)
    clean, text, archive = detect(models / "ton", table)[0], table.to_csv(index=False), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("a.csv", table[:30].to_csv())
        file.writestr("b.parquet", table[30:].to_parquet())
    assert len(clean) == 100 and clean["score"].notna().all()
    assert detect(models / "ton", archive.getvalue(), "flows.zip")[0].equals(clean)
    assert detect(models / "ton", gzip.compress(text.encode()), "flows.csv.gz")[0].equals(clean)
    monkeypatch.setattr(detection, "_BLOCK", 3000)
    assert detect(models / "ton", FLOWS)[0]["score"].equals(clean["score"])


def test_odd_rows_are_scored_and_broken_ones_reported_in_place(models):
    table = FLOWS.astype(object)
    table.loc[:3, "src_bytes"] = ["", "Infinity", "0.0.0.0", 2.8e47]
    table.loc[4, "proto"], table.loc[5, "src_bytes"] = "sctp", "1,234,567"
    head, *lines = table.to_csv(index=False).splitlines()
    lines[10], lines[20], lines[30] = lines[10][:30], f'"{lines[20]}', lines[30] + ",more"
    found, said = detect(models / "ton", "\n".join([head, *lines]))
    assert found.index[found["score"].isna()].tolist() == [5, 10, 20, 30]
    assert all(f"Row {row} has no score" in said for row in (5, 10, 20, 30))
    assert "3 had an empty or invalid number" in said
    assert found["score"][31:].equals(detect(models / "ton", FLOWS)[0]["score"][31:])


@given(edits=EDITS, form=st.sampled_from([LOG, json_lines(TABLE), TABLE.to_csv(index=False)]))
def test_damage_loses_no_row_that_it_did_not_touch(models, form, edits):
    text = damaged(form, edits)
    try:
        found, said = detect(models / "zeek", text)
    except InputError as error:
        assert str(error)
        return
    assert found["row"].tolist() == list(range(len(found)))
    assert ("could not be read" in said) == found["score"].isna().any()
    lines = form.splitlines()
    if text.startswith("\n".join(lines[:4])) and "#fields" not in text[200:]:
        whole = {line for line in lines[-57:] if line in text.split("\n")}
        assert len(whole) <= found["score"].notna().sum()


def test_a_category_in_capitals_is_the_same_one(models):
    capitals = FLOWS.assign(**{name: FLOWS[name].str.upper() for name in ("proto", "service")})
    found, said = detect(models / "ton", capitals)
    assert found.equals(detect(models / "ton", FLOWS)[0]) and "unlike" not in said
    unknown = detect(models / "ton", FLOWS.assign(proto="other", service="other"))[0]
    assert not found.equals(unknown)


def test_case_matters_in_a_logs_history(models):
    assert "most often in 'history'" in detect(models / "zeek", TABLE.assign(history="s"))[1]


def test_identifiers_stay_text(models):
    uris = ["=1+1", "@x", "\x1b[2J", "-", "+cmd|' /C calc'!A0"] * 20
    found, _ = detect(models / "ton", FLOWS.assign(http_uri=uris))
    assert found["http_uri"][:5].tolist() == ["'=1+1", "'@x", "�[2J", "-", "'" + uris[4]]


def test_unlike_traffic_is_announced(models):
    table = synthetic_table("ton_iot", 3000)
    assert "unlike" not in detect(models / "ton", table[table["label"] == 0])[1]
    slower = table.assign(duration=table["duration"] * 1e6)
    assert "most often in 'duration'" in detect(models / "ton", slower)[1]
    with pytest.warns(UserWarning, match="unlike the training data"):
        Detector.load(models / "ton").predict(slower)


CELLS = st.sampled_from(
    [None, np.nan, np.inf, "-", "", " 7 ", "0x50", "tcp", " udp", True, 3, -0.0, 2.8e47]
)


@given(
    st.dictionaries(st.sampled_from(["duration", "id.resp_p", "proto", "service"]), CELLS),
    st.booleans(),
)
def test_one_flow_gets_what_it_gets_among_others(models, changes, is_zeek):
    detector = Detector.load(models / ("zeek" if is_zeek else "ton"))
    usual = (
        read_flows(models / "flows").frame.iloc[0].to_dict()
        if not is_zeek
        else TABLE.iloc[0].to_dict()
    )
    numbers = {
        name: float(usual[name])
        for name in usual
        if detector.schema.is_numeric(name) and usual[name] != "-"
    }
    flow = usual | numbers | changes
    among = detector.predict(pd.DataFrame([flow, usual])).iloc[0].to_dict()
    assert (
        detector.predict_one(flow)
        == among
        == detector.predict(pd.DataFrame([flow])).iloc[0].to_dict()
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (FLOWS[:0].to_csv(), "no rows"),
        (FLOWS.drop(columns="proto").to_csv(), "no column proto"),
        (FLOWS.to_csv(header=False), r"tail -n \+1"),
        (FLOWS.assign(src_bytes="1,234").to_csv(), "comma"),
        (FLOWS.to_csv() + "x" * 2 * MAX_LINE, "longer than the limit"),
        (FLOWS[:0].to_csv() + "1,2\n", "No row could be read"),
    ],
    ids=lambda value: value[:25],
)
def test_bad_input_is_refused_and_an_earlier_output_kept(models, content, message):
    (models / "out.csv").write_text("earlier")
    with pytest.raises(InputError, match=message):
        detect(models / "ton", content)
    assert (models / "out.csv").read_text() == "earlier" and not list(models.glob(".*"))


def test_the_output_cannot_replace_the_input_or_the_model(models):
    for out in (models / "flows", models / "ton/card.md"):
        assert "Choose another" in refused(
            iot_ids("detect", models / "ton", models / "flows", "--out", out)
        )


@pytest.mark.parametrize("text", [LOG, json_lines(TABLE)], ids=["TSV", "JSON"])
def test_a_line_is_answered_while_the_pipe_stays_open(models, text):
    lines, pipe = text.encode().splitlines(keepends=True), subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, "detect", models / "zeek", "-"], 0, stdin=pipe, stdout=pipe
    ) as process:

        def next_line():
            assert select.select([process.stdout], [], [], 60)[0]
            return process.stdout.readline()

        process.stdin.write(b"".join(lines[:-59]))
        assert next_line().startswith(b"row,score") and next_line().startswith(b"0,0.")
        for number, line in enumerate([lines[-59], b"broken\n", lines[-58]], 1):
            process.stdin.write(line)
            assert next_line().startswith(b"2,,," if number == 2 else b"%d,0." % number)
    assert process.returncode == 0


@pytest.mark.parametrize("model", ["lightgbm", "cnn_lstm"])
def test_detect_imports_nothing_heavy(model):
    from test_training import FORMATS

    script = """
import sys
from iot_ids.cli import app
app(sys.argv[1:], standalone_mode=False)
heavy = ["torch", "matplotlib", "IPython", "nbformat", "jupyter_client", "papermill", "sklearn"]
sys.exit(" ".join(name for name in heavy if sys.modules.get(name)) or 0)
"""
    arguments = ["detect", FORMATS / f"detector-1-{model}", FORMATS / "synthetic-flows.csv"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0 and done.stdout.count("\n") == 41, done.stderr
