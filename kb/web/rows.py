"""The API's rows as JSON objects, and their schemas. Pydantic alone would make arrays of named tuples."""

import operator
import types
from functools import cache, reduce
from typing import Any, get_args, get_origin, get_type_hints

import msgspec
from pydantic import create_model

from loaders.languages import Tag

_AS_THEY_ARE = frozenset((str, int, float, bool, type(None)))
# Cypher's dates and durations go out as their text.
_ENCODER = msgspec.json.Encoder(enc_hook=str)


def encoded(value: object) -> bytes:
    return _ENCODER.encode(_plain(value))


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [item if type(item) in _AS_THEY_ARE else _plain(item) for item in value]
    if isinstance(value, tuple):
        if isinstance(value, Tag):
            return str(value)
        items = [item if type(item) in _AS_THEY_ARE else _plain(item) for item in value]
        return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
    return {key: _plain(item) for key, item in value.items()} if isinstance(value, dict) else value


@cache
def model_of(annotation: Any) -> Any:
    """The type that Pydantic describes as `encoded` writes the given one."""
    if annotation is Tag:
        return str
    if hasattr(annotation, "_fields"):
        fields: dict[str, Any] = {name: (model_of(hint), ...) for name, hint in get_type_hints(annotation).items()}
        return create_model(annotation.__name__, **fields)
    if not (origin := get_origin(annotation)):
        return annotation
    arguments = tuple(map(model_of, get_args(annotation)))
    return reduce(operator.or_, arguments) if origin is types.UnionType else origin[arguments]
