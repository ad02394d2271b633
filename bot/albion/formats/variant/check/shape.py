"""Holds a file's values against the types they should have, and finds every misfit.

msgspec stops at the first, and cannot suggest a spelling.
"""

import re
from typing import Any

import msgspec
from msgspec import inspect

from albion.formats.variant.mistakes import Fault, Key, nearest, suggest

_UNUSABLE: Any = object()
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")

# Keys that hold codes, or tables keyed by codes. Codes may be typed in any case.
_CODES = frozenset(
    {
        *("provinces", "armies", "fleets", "coasts", "around", "home", "exit", "crossings"),
        *("powers", "units", "alternative_units", "centres", "builds", "closed", "playing"),
        *("code", "first", "last", "seasons", "excluded", "unplayed"),
    }
)
_PLAIN: dict[type[inspect.Type], tuple[tuple[type, ...], str]] = {
    inspect.StrType: ((str,), "text in quotes"),
    inspect.BoolType: ((bool,), "true or false, without quotes"),
    inspect.IntType: ((int,), "a whole number, without quotes"),
    inspect.FloatType: ((int, float), "a number, without quotes"),
}


class Shape:
    """Collects faults, and mends what it can so that later checks have something to work on."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.lost: list[Key] = []  # Values that had to be left out.

    def fit(self, value: object, struct: type[msgspec.Struct], key: Key = ()) -> dict[str, Any]:
        """The table with keys and codes in their proper case, less whatever does not fit."""
        fitted = self._fit(value, inspect.type_info(struct), key, code=False)
        return {} if fitted is _UNUSABLE else dict(fitted)

    def require(self, table: dict[str, Any], struct: type[msgspec.Struct], key: Key) -> bool:
        """Whether the table has every key that it must."""
        fields = msgspec.structs.fields(struct)
        missing = [one.name for one in fields if one.required and one.name not in table]
        for name in missing:
            if (*key, name) not in self.lost and key not in self.lost:
                self._lose((*key, name), "This key is missing.")
        return not missing

    def _fit(self, value: object, kind: inspect.Type, key: Key, code: bool) -> Any:
        match kind:
            case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
                return self._misfit(key, value, "a table of keys")
            case inspect.StructType() if isinstance(value, dict):
                return self._struct(value, kind, key)
            case inspect.DictType() if isinstance(value, dict):
                return self._table(value, kind, key, code)
            case inspect.CollectionType() | inspect.TupleType():
                return self._list(value, kind, key, code)
            case inspect.UnionType():
                return self._fit(value, kind.types[0], key, code)  # TOML has no null.
            case inspect.LiteralType():
                return self._choice(value, [str(one) for one in kind.values], key)
        return self._plain(value, kind, key, code)

    def _plain(self, value: object, kind: inspect.Type, key: Key, code: bool) -> Any:
        types, wanted = _PLAIN.get(type(kind), ((type(value),), ""))
        if type(value) not in types:
            return self._misfit(key, value, wanted)
        if not isinstance(value, str):
            return value
        words = " ".join(value.split())
        if _CONTROLS.search(words):
            return self._lose(key, "It holds a character that cannot be printed.")
        return words.upper() if code else words

    def _struct(self, table: dict[str, Any], kind: inspect.StructType, key: Key) -> dict[str, Any]:
        fields = {field.encode_name: field.type for field in kind.fields}
        fitted: dict[str, Any] = {}
        for typed, value in table.items():
            name = typed.strip().lower().replace("-", "_")
            if name not in fields:
                advice = suggest(name, fields) or " It takes none."
                self.faults.append(((*key, typed), f"There is no such key here.{advice}"))
                name = nearest(name, fields) or ""
                if not name or name in table:
                    continue
            self._put(fitted, name, value, fields[name], key, name in _CODES)
        return fitted

    def _table(
        self, table: dict[str, Any], kind: inspect.DictType, key: Key, code: bool
    ) -> dict[str, Any]:
        fitted: dict[str, Any] = {}
        for typed, value in table.items():
            name = typed.strip().upper() if code else typed.strip().lower().replace("-", "_")
            self._put(fitted, name, value, kind.value_type, key, code)
        return fitted

    def _put(
        self,
        into: dict[str, Any],
        name: str,
        value: object,
        kind: inspect.Type,
        key: Key,
        code: bool,
    ) -> None:
        if name in into:
            self.faults.append(((*key, name), "It is given twice, in different spellings."))
        elif (fitted := self._fit(value, kind, (*key, name), code)) is not _UNUSABLE:
            into[name] = fitted

    def _list(
        self, value: object, kind: inspect.CollectionType | inspect.TupleType, key: Key, code: bool
    ) -> Any:
        if not isinstance(value, list):
            return self._misfit(key, value, "a list in square brackets")
        if isinstance(kind, inspect.CollectionType):
            kinds = (kind.item_type,) * len(value)
        elif len(kinds := kind.item_types) != len(value):
            return self._lose(key, f"It should list {len(kinds)} values, not {len(value)}.")
        items = [self._fit(item, kinds[n], (*key, n), code) for n, item in enumerate(value)]
        if any(item is _UNUSABLE for item in items):
            self.lost.append(key)
            return _UNUSABLE
        return items

    def _choice(self, value: object, choices: list[str], key: Key) -> Any:
        word = str(value).strip().lower()
        if word in choices:
            return word
        self._lose(key, f'"{value}" is not allowed here.{suggest(word, choices)}')
        return nearest(word, choices) or _UNUSABLE

    def _misfit(self, key: Key, value: object, wanted: str) -> Any:
        found = msgspec.json.encode(value).decode()
        shown = found if len(found) <= 40 else f"{found[:40]}..."
        return self._lose(key, f"It should be {wanted}, not {shown}.")

    def _lose(self, key: Key, problem: str) -> Any:
        self.faults.append((key, problem))
        self.lost.append(key)
        return _UNUSABLE
