import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest
from oddtrick.datasets import DATASETS
from runs import ODD_NAME, Study


@pytest.mark.parametrize("dataset", DATASETS)
def test_other_tools_read_each_dataset(tiny, dataset, monkeypatch):
    monkeypatch.chdir(tiny.out / "data")
    rows = tiny.read(dataset)
    assert rows.schema == {name: column.type for name, column in DATASETS[dataset].items()}
    assert pd.read_parquet(dataset).shape == pl.read_parquet(dataset).shape == rows.shape
    assert duckdb.sql(f"from '{dataset}/*.parquet'").fetchall() == rows.rows()


def test_every_file_has_a_format_version(tiny):
    files = [*(tiny.out / "data").rglob("*.parquet"), *(tiny.out / "tables").iterdir()]
    assert {pq.read_metadata(file).metadata[b"oddtrick.format_version"] for file in files} == {b"1"}


def test_the_datasets_agree_with_each_other(tiny):
    deals, tricks, contracts, scores = map(tiny.read, ["deals", "tricks", "contracts", "scores"])
    assert deals["deal_id"].to_list() == list(range(300))
    assert deals["dealer"].to_list() == ["N", "E", "W"] * 100
    assert [len(tricks), len(contracts), len(scores)] == [300 * 2 * 15, 300 * 2, 300 * 2 * 3]

    bid = contracts.drop_nulls()
    assert len(bid.join(tricks, on=tricks.columns)) == len(bid) < len(contracts)
    assert contracts.filter(pl.col("level").is_null())["auction"].unique().to_list() == ["Pass Pass Pass"]

    failed = bid.filter(pl.col("tricks") < 6 + pl.col("level"), declarer="E")
    failed = failed.join(scores.filter(scheme=ODD_NAME), on=["deal_id", "engine"])
    penalty = 25 * (6 + failed["level"] - failed["tricks"]) * failed["multiplier"]
    assert failed["north"].to_list() == failed["west"].to_list() == penalty.to_list()
    assert set(failed["east"]) == {-10}


def test_cores_and_shards_change_no_row(tiny, tmp_path):
    other = Study(tmp_path)
    other.run("tables", "--cores", "1", deals={"shard_size": 1000})
    for dataset in DATASETS:
        assert other.read(dataset).equals(tiny.read(dataset))
    for table in (tiny.out / "tables").iterdir():
        assert other.table(table.stem).equals(tiny.table(table.stem)), table.stem
