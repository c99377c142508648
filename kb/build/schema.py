"""The Parquet tables of a build."""

import pyarrow as pa

from kb.build.properties import PARALLEL_LISTS
from loaders.records import Record

_TYPES = {int: pa.int32(), bool: pa.bool_(), float: pa.float32(), str: pa.string()}

PARQUET_OPTIONS = {"compression": "zstd", "compression_level": 1}

RECORD_SCHEMA = pa.schema([(name, _TYPES.get(kind, pa.string())) for name, kind in Record.__annotations__.items()])

# A meaning is a node whose language is "" and whose text is its id. Ids follow the order of (lang, text).
NODE_SCHEMA = pa.schema(
    [("id", pa.int32()), *((name, pa.string()) for name in ("lang", "text", "key", "pos", "gloss"))]
)

# A link between terms starts at the lower id. A list that would say nothing is null.
LINK_SCHEMA = pa.schema(
    [
        ("a", pa.int32()),
        ("b", pa.int32()),
        ("type", pa.string()),
        ("relation", pa.string()),
        ("sources", pa.list_(pa.string())),
        ("score", pa.float64()),
        *((name, pa.list_(_TYPES[type(silent)])) for name, silent in PARALLEL_LISTS.items()),
    ]
)
