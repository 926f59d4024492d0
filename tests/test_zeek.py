import gzip
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iot_ids import read_flows
from iot_ids.data.benchmarks import SCHEMAS
from iot_ids.data.synthetic import synthetic_log, synthetic_table
from iot_ids.errors import InputError

LOG = synthetic_log(60)
FIELDS, *ROWS = (line.split("\t") for line in LOG.partition("#fields\t")[2].splitlines())
TABLE = pd.DataFrame(ROWS, columns=FIELDS)


def tsv(table):
    lines = ["#fields\t" + "\t".join(table), *map("\t".join, table.to_numpy()), "#close\t2027"]
    return "#separator \\x09\n" + "\n".join(lines) + "\n"


def json_lines(table):
    def typed(cell):
        return json.loads(cell) if cell.replace(".", "", 1).isdigit() else cell

    flows = [{k: typed(v) for k, v in row.items() if v != "-"} for row in table.to_dict("records")]
    return "".join(json.dumps(flow) + "\n" for flow in flows)


def iot23(table):
    lines = tsv(table.assign(tunnel_parents="-")[[*FIELDS[:-2], "tunnel_parents", *FIELDS[-2:]]])
    return "\n".join("   ".join(line.rsplit("\t", 2)) for line in lines.split("\n"))


def read(folder, text, name="conn.log", **options):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_flows(folder / name, **options)


FORMS = {
    "JSON lines": json_lines,
    "IoT-23": iot23,
    "CRLF and a mark": lambda t: "\ufeff" + tsv(t).replace("\n", "\r\n"),
    "joined logs": lambda t: tsv(t[:20]) + tsv(t[20:]),
    "joined logs of other columns": lambda t: (
        tsv(t[:20]) + tsv(t[20:].assign(vlan="7").iloc[:, ::-1])
    ),
    "a spreadsheet's copy": lambda t: t.replace("-", "").to_csv(index=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(tmp_path, form):
    flows, clean = read(tmp_path, FORMS[form](TABLE)), read(tmp_path, LOG)
    pd.testing.assert_frame_equal(flows.frame, clean.frame)
    assert list(flows.attack) == list(clean.attack) and not flows.notes


def test_values_are_the_logs_and_unset_ones_keep_their_rows(tmp_path):
    flows = read(tmp_path, gzip.compress(LOG.encode()), "conn.log.gz")
    assert (TABLE["duration"] == "-").any()
    assert (
        flows.frame["duration"].tolist() == TABLE["duration"].replace("-", "-1").map(float).tolist()
    )
    assert flows.frame["service"].tolist() == TABLE["service"].tolist()
    assert flows.label.tolist() == (TABLE["label"] == "Malicious").tolist()
    assert not {"label", "detailed-label", "uid", "ts", "id.orig_h"} & set(flows.features)


def test_a_hash_or_a_quote_inside_a_field_is_text(tmp_path):
    services = ["#dns", 'a"b', '"c', "x   y"] * 15
    assert read(tmp_path, tsv(TABLE.assign(service=services))).frame["service"].tolist() == services


def test_a_folder_stands_for_its_connection_logs(tmp_path):
    (tmp_path / "dns.log").write_text("#fields\tts\tquery\n1\texample.org\n")
    (tmp_path / "conn.log.labeled").write_text(LOG)
    assert len(read_flows(tmp_path)) == 60
    for kind, text in {"dns": "#fields\tts\tquery\n1\texample.org\n", "conn": LOG}.items():
        (tmp_path / f"{kind}.00:00:00-01:00:00.log.gz").write_bytes(gzip.compress(text.encode()))
    assert len(read_flows(tmp_path)) == 120


def test_labels_of_your_own(tmp_path):
    mine = TABLE[FIELDS[:-2]].assign(verdict=np.where(TABLE["label"] == "Benign", "ok", "bad"))
    with pytest.raises(InputError, match=r"Zeek conn\.log.*--label"):
        read(tmp_path, tsv(mine))
    flows = read(tmp_path, tsv(mine), label="verdict", benign="ok")
    assert flows.label.tolist() == (mine["verdict"] == "bad").tolist()


@pytest.mark.parametrize("form", [tsv, json_lines])
def test_one_label_column_may_name_the_attacks(tmp_path, form):
    names = TABLE["detailed-label"].replace("-", "benign")
    flows = read(tmp_path, form(TABLE[FIELDS[:-2]].assign(label=names)))
    assert flows.attack.str.lower().tolist() == names.tolist()


def test_an_attack_without_a_name_is_still_one(tmp_path):
    flows = read(tmp_path, tsv(TABLE.assign(**{"detailed-label": "-"})))
    assert flows.label.tolist() == (TABLE["label"] == "Malicious").tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LOG[:-30], "cells where the header has 20"),
        (json_lines(TABLE)[:-30], "no whole Zeek connection"),
        (LOG + "#fields\tts\tquery\n1\texample.org\n", "example.org"),
        (tsv(TABLE.drop(columns="history")), "no column history"),
    ],
    ids=["cut", "cut JSON", "another log", "missing column"],
)
def test_a_broken_log_names_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


CLEAN = [
    LOG,
    iot23(TABLE),
    json_lines(TABLE),
    *(synthetic_table(name, 20).to_csv() for name in SCHEMAS),
]
NOISE = st.sampled_from(
    [*'\t\n\r#",;{}[]-\0', "   ", "#fields\t", "\\ud800", "1e999", "null", ""]
) | st.text(max_size=5)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), NOISE), min_size=1, max_size=4)


def damaged(text, edits):
    for place, length, noise in edits:
        start = int(place**2 * len(text))  # more often near the header
        text = text[:start] + noise + text[start + length :]
    return text


@pytest.mark.parametrize("clean", CLEAN, ids=["zeek", "iot23", "json", *SCHEMAS])
@given(edits=EDITS)
def test_any_damage_ends_in_a_table_or_a_message(tmp_path_factory, clean, edits):
    try:
        flows = read(tmp_path_factory.mktemp("log"), damaged(clean, edits))
    except InputError as error:
        assert str(error)
    else:
        assert 0 < len(flows.features) == len(flows.label) <= clean.count("\n") + len(edits)
