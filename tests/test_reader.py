import gzip
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iot_ids import load_dataset, read_flows
from iot_ids.data import datasets, files, headers
from iot_ids.data.benchmarks import CICIDS2017, UNSW_NB15
from iot_ids.data.flows import fingerprint
from iot_ids.data.synthetic import synthetic_table
from iot_ids.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(content, name="flows.csv", **options):
        text = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return read_flows(tmp_path / name, **options)

    return read


def assert_same(flows, clean):
    pd.testing.assert_frame_equal(flows.frame, clean.frame)
    assert list(flows.attack) == list(clean.attack)


def csv(table, **options):
    return table.to_csv(index=False, **options)


UNTIDY = {
    "byte-order mark": lambda t: "\ufeff" + csv(t),
    "CRLF": lambda t: csv(t, lineterminator="\r\n"),
    "blank lines": lambda t: csv(t, lineterminator="\n\n"),
    "rows of commas": lambda t: csv(t) + "," * (t.shape[1] - 1) + "\n,,,\n",
    "title": lambda t: "Flows of Monday, all hosts\n\n" + csv(t),
    "decimal commas": lambda t: csv(t, sep=";", decimal=","),
    "tabs": lambda t: csv(t, sep="\t"),
    "padded capitals": lambda t: csv(t.rename(columns=lambda name: f" {name.upper()} ")),
    "another order": lambda t: csv(t.iloc[:, ::-1]),
    "extra column": lambda t: csv(t.assign(remark="seen, twice")),
    "row numbers": lambda t: t.to_csv(),
    "joined files": lambda t: csv(t[:40]) + csv(t[40:]),
}


@pytest.mark.parametrize("dataset", ["ton_iot", "unsw_nb15", "cicids2017", "netflow"])
@pytest.mark.parametrize("form", UNTIDY)
def test_an_untidy_file_gives_the_clean_table(read, dataset, form):
    table = synthetic_table(dataset, 100)
    assert_same(read(UNTIDY[form](table)), read(table))


def test_values_are_those_that_pandas_wrote(read):
    table = synthetic_table("ton_iot", 100)
    flows = read(table)
    assert flows.frame["duration"].tolist() == table["duration"].tolist()
    assert flows.frame["service"].tolist() == table["service"].tolist()
    assert flows.label.tolist() == table["label"].tolist()
    assert not {"label", "type"} & set(flows.frame) and "src_ip" not in flows.features


def test_every_format_gives_one_table(read, tmp_path):
    table, folder = synthetic_table("unsw_nb15", 120), tmp_path / "parts"
    folder.mkdir()
    (folder / "a.tsv").write_text(csv(table[:30], sep="\t"))
    table[30:60].to_parquet(folder / "b.parquet")
    (folder / "c.csv.gz").write_bytes(gzip.compress(csv(table[60:90]).encode()))
    with zipfile.ZipFile(folder / "d.zip", "w") as archive:
        archive.writestr("d.csv", csv(table[90:]))
    assert_same(read_flows(folder), read(table))


def test_a_packed_log_is_a_table_unless_zeeks_lie_beside_it(tmp_path):
    (tmp_path / "monday.csv").write_text("bytes,label\n1,0\n")
    (tmp_path / "tuesday.log.gz").write_bytes(gzip.compress(b"bytes,label\n2,1\n"))
    assert read_flows(tmp_path).label.tolist() == [0, 1]


def test_files_of_different_schemas_are_named(tmp_path):
    for name in ("ton_iot", "unsw_nb15"):
        (tmp_path / f"{name}.csv").write_text(csv(synthetic_table(name, 50)))
    with pytest.raises(InputError, match=r"ton_iot\.csv is ToN_IoT.*unsw_nb15\.csv is UNSW-NB15"):
        read_flows(tmp_path)


def test_a_repeated_header_is_counted_and_is_no_class(read):
    flows = read(UNTIDY["joined files"](synthetic_table("cicids2017", 100)))
    assert flows.notes["repeated headers"] == 1 and "Label" not in set(flows.attack)


@pytest.mark.parametrize(
    "dash", [b"\x96", "\x96".encode(), "\ufffd".encode(), "ï¿½".encode(), "–".encode()]
)
def test_each_dash_gives_one_class(read, dash):
    table = synthetic_table("cicids2017", 20).assign(Label=["benign", "Web Attack @ XSS"] * 10)
    assert set(read(csv(table).encode().replace(b"@", dash)).attack) == {
        "BENIGN",
        "Web Attack - XSS",
    }


def test_a_class_may_be_called_what_its_column_is(read):
    rows = "bytes,attack\n1,normal\n2,attack\n3,dos\n"
    flows = read(rows * 2, label="attack")
    assert flows.attack.tolist() == ["normal", "attack", "dos"] * 2
    assert flows.notes == {"repeated headers": 1}


@pytest.mark.parametrize("delimiter", "\t;")
def test_a_comma_in_a_name_is_no_delimiter(read, delimiter):
    text = "size, total|label\n1|0\n2|1\n".replace("|", delimiter)
    assert list(read(text).features) == ["size, total"]


def test_numbered_classes_stay_apart(read):
    assert read("bytes,label\n1,0\n2,1.5\n3,15\n4,-1.5\n", benign="0").attack.nunique() == 4


def test_cicids2017_with_85_columns(read):
    table = synthetic_table("cicids2017", 50)
    wide = table.assign(**dict.fromkeys(CICIDS2017.identifiers, 6)).rename(
        columns={"Fwd Header Length.1": "Fwd Header Length"}
    )
    assert wide.shape[1] == 85
    pd.testing.assert_frame_equal(read(wide).features, read(table).features)


@pytest.mark.parametrize("header", [True, False])
def test_unsw_nb15_with_49_columns(read, header):
    table = synthetic_table("unsw_nb15", 60)
    names = table["attack_cat"].replace(
        {"Normal": "", "Fuzzers": " Fuzzers", "Backdoor": "Backdoors"}
    )
    long = table.assign(
        srcip="192.0.2.1",
        sport="0x000b",
        dstip="192.0.2.2",
        dsport=80,
        stime=1,
        ltime=2,
        attack_cat=names,
    )
    long = long[list(UNSW_NB15.headerless)].rename(
        columns={"smean": "smeansz", "ct_src_ltm": "ct_src_ ltm"}
    )
    flows, clean = read(csv(long, header=header)), read(table)
    pd.testing.assert_frame_equal(
        flows.features.drop(columns="rate"), clean.features.drop(columns="rate")
    )
    assert list(flows.attack) == list(clean.attack) and set(flows.frame["sport"]) == {11}
    np.testing.assert_allclose(flows.frame["rate"], (table.spkts + table.dpkts - 1) / table.dur)


def test_unsw_files_are_told_apart_by_content(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "_OFFICIAL_TEST_ROWS", 40)
    table, folder, found = synthetic_table("unsw_nb15", 140), tmp_path / "unsw_nb15", []
    folder.mkdir()
    for small, large in [("testing", "training"), ("training", "testing")]:
        (folder / f"{small}.csv").write_text(csv(table[:40]))
        (folder / f"{large}.csv").write_text(csv(table[40:]))
        flows = load_dataset("unsw_nb15", tmp_path)
        assert (flows.origin == datasets.OFFICIAL_TEST).sum() == 40
        found.append(fingerprint(flows))
    assert found[0] == found[1]


def test_bad_cells_are_counted_and_odd_numbers_kept(read):
    table = synthetic_table("ton_iot", 8).assign(
        ts=1, src_bytes=["0.0.0.0", "Infinity", "inf", "NaN", "", "-1", "2.8e47", "7"]
    )
    flows = read(table)
    assert flows.notes["invalid cells in src_bytes"] == 5 and "ts" not in flows.features
    assert flows.frame["src_bytes"].tolist()[5:] == [-1, 2.8e47, 7]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (csv(synthetic_table("ton_iot", 30)[:0]), "no labelled rows"),
        (csv(synthetic_table("ton_iot", 30).drop(columns="proto")), "no column proto"),
        (csv(synthetic_table("ton_iot", 30))[:-40], "cells where the header has 44"),
        (csv(synthetic_table("ton_iot", 30).assign(src_bytes="1,234")), "comma"),
        (csv(synthetic_table("ton_iot", 30)).encode("utf-16"), "not UTF-8"),
        (",".join(map(str, range(2001))), "limit is 2,000"),
        ("x" * (headers.MAX_LINE + 1), "longer than the limit"),
        ("bytes,label\n1,dos\n2,dos\n", "one class only"),
        ("bytes,label\n1,red\n2,green\n", "--benign"),
        ("bytes,label\n1,0\n2,1\n3,2\n", "--benign"),
        ("bytes,kind\n1,normal\n2,dos\n", "--label"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_bad_input_names_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_an_archive_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED", 10_000)
    with pytest.raises(InputError, match="more than the limit"):
        read(gzip.compress(csv(synthetic_table("ton_iot", 100)).encode()), "flows.csv.gz")


@pytest.mark.parametrize(
    "labels", [("0", "1"), ("FALSE", "true"), ("Benign", "Malicious"), ("normal", "mirai")]
)
def test_plain_labels_are_understood(read, labels):
    benign, attack = labels
    assert read(f"bytes,Label\n1,{attack}\n2,{benign}\n3,{attack}\n").label.tolist() == [1, 0, 1]


@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=8), st.sampled_from(",;\t"))
def test_any_numbers_survive_a_round_trip(tmp_path_factory, numbers, delimiter):
    path = tmp_path_factory.mktemp("numbers") / "flows.csv"
    table = pd.DataFrame({"size": numbers, "label": np.arange(len(numbers)) % 2})
    path.write_text(csv(table, sep=delimiter))
    assert read_flows(path).frame["size"].tolist() == numbers
