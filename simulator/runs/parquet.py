"""Rows to Parquet and back. A 2-D column `score` is stored as `score-1`, `score-2` and so on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simulator.metrics import Rows

ColumnTypes = dict[str, tuple[str, int | None]]  # column -> its NumPy type, and its width if it is 2-D

_LABEL_KEY = b"fairdeal"


@dataclass(frozen=True)
class Label:
    """What a file says about itself."""

    arm: str
    digest: str
    start: int
    stop: int
    layout: ColumnTypes


def layout_of(rows: Rows) -> ColumnTypes:
    return {
        name: (array.dtype.name, array.shape[1] if array.ndim == 2 else None) for name, array in rows.items()
    }


def encode(arm: str, digest: str, start: int, rows: Rows) -> bytes:
    games = len(rows["number"])
    label = Label(arm, digest, start, start + games, layout_of(rows))
    columns = {"arm": _repeated(arm, games)}
    for name, array in rows.items():
        by_column = np.ascontiguousarray(np.atleast_2d(array.T))
        columns.update(zip(_flat_names(name, label.layout[name][1]), map(_arrow, by_column), strict=True))
    # A column that could hold blanks takes half as long again to write.
    schema = pa.schema([pa.field(name, values.type, nullable=False) for name, values in columns.items()])
    frame = pa.Table.from_arrays(list(columns.values()), schema=schema)
    return _file_of(frame, {_LABEL_KEY: json.dumps(vars(label))})


def read_label(data: bytes) -> Label:
    fields = json.loads(pq.read_metadata(pa.BufferReader(data)).metadata[_LABEL_KEY])
    return Label(**fields | {"layout": {name: tuple(form) for name, form in fields["layout"].items()}})


def decode(data: bytes, layout: ColumnTypes) -> Rows:
    names = {name: _flat_names(name, width) for name, (_, width) in layout.items()}
    wanted = [flat for flats in names.values() for flat in flats]
    frame = pq.ParquetFile(pa.BufferReader(data)).read(wanted, use_threads=False)
    rows = {}
    for name, (kind, width) in layout.items():
        by_column = np.empty((len(names[name]), frame.num_rows), kind)
        for values, flat in zip(by_column, names[name], strict=True):
            values[:] = frame[flat].to_numpy()
        rows[name] = by_column[0] if width is None else by_column.T
    return rows


def header(layouts: Iterable[ColumnTypes]) -> bytes:
    """A file with no rows and the columns of every layout."""
    kinds: dict[str, np.dtype] = {}
    for layout in layouts:
        for name, (kind, width) in layout.items():
            for flat in _flat_names(name, width):
                kinds[flat] = np.promote_types(kinds.get(flat, kind), kind)
    fields = [("arm", pa.string()), *((name, pa.from_numpy_dtype(kind)) for name, kind in kinds.items())]
    return _file_of(pa.schema(fields).empty_table(), {})


def _flat_names(name: str, width: int | None) -> list[str]:
    return [name] if width is None else [f"{name}-{place}" for place in range(1, width + 1)]


def _arrow(values: np.ndarray) -> pa.Array:
    """Unlike `pa.array`, this does not import pandas into a worker."""
    if values.dtype == bool:
        return _arrow(values.view(np.uint8)).cast(pa.bool_())
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def _repeated(text: str, times: int) -> pa.Array:
    encoded = text.encode(errors="replace")
    edges = np.arange(times + 1, dtype=np.int32) * len(encoded)
    return pa.Array.from_buffers(
        pa.string(), times, [None, pa.py_buffer(edges), pa.py_buffer(encoded * times)]
    )


def _file_of(frame: pa.Table, metadata: dict[bytes, str]) -> bytes:
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        frame.schema,
        # Twice as quick to write as dictionaries with zstd, for files a third larger.
        compression="snappy",
        use_dictionary=["arm"],
        column_encoding={
            field.name: "DELTA_BINARY_PACKED" for field in frame.schema if pa.types.is_integer(field.type)
        },
        write_statistics=False,
        store_schema=False,
    ) as writer:
        writer.write_table(frame)
        writer.add_key_value_metadata(metadata)
    return sink.getvalue().to_pybytes()
