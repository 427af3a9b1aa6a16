"""A tool's arguments: their JSON schema, and what is said of bad ones."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Any, Self

from google.protobuf.descriptor import EnumDescriptor
from pydantic import BaseModel, ConfigDict, ValidationError, WithJsonSchema, model_validator

from polyrules.errors import InvalidArgumentError

_MOST_FAULTS = 5
_MOST_NAME_CHARACTERS = 60


class Arguments(BaseModel):
    """Only types are checked here. The rules check the values, and know the nearest names."""

    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True
    )

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            faults = (
                ": ".join(filter(None, (_path(it["loc"]), it["msg"].removeprefix("Value error, "))))
                for it in error.errors()[:_MOST_FAULTS]
            )
            raise InvalidArgumentError("\n".join(faults)) from None

    @classmethod
    def input_schema(cls) -> dict[str, Any]:
        schema = cls.model_json_schema()
        return _plain(schema, schema.pop("$defs", {}))

    def given(self, *but: str) -> dict[str, Any]:
        """The arguments that were given, as plain values."""
        return self.model_dump(exclude=set(but), exclude_none=True, by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_names(cls, given: object) -> object:
        """One that was ignored would give a confident answer to another question."""
        known = [field.alias or name for name, field in cls.model_fields.items()]
        if not isinstance(given, Mapping):
            raise ValueError(f"expected an object, with any of {', '.join(known)}")
        for name in given:
            if name not in known:
                raise ValueError(no_such("argument", name, known))
        return {name: value for name, value in given.items() if value is not None}


def no_such(kind: str, name: str, known: Iterable[str]) -> str:
    name, known = name[:_MOST_NAME_CHARACTERS], list(known)
    near = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
    advice = f'did you mean "{near[0]}"?' if near else f"there are {', '.join(known)}"
    return f'no {kind} "{name}"; {advice}'


def one_of(names: Iterable[str]) -> WithJsonSchema:
    """Lists the choices for a string, and leaves it to the rules to refuse any other."""
    return WithJsonSchema({"type": "string", "enum": list(names)})


def names_in(enum: EnumDescriptor) -> list[str]:
    """As a scenario file writes them, such as "cures stoning"."""
    unspecified, *values = enum.values
    prefix = unspecified.name.removesuffix("UNSPECIFIED")
    return [value.name.removeprefix(prefix).lower().replace("_", " ") for value in values]


def _path(location: Iterable[int | str]) -> str:
    return "".join(f"[{it}]" if isinstance(it, int) else f".{it}" for it in location).lstrip(".")


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without references and unions, which some hosts can't take, or titles, which cost tokens."""
    plain = {key: value for key, value in schema.items() if key != "title" and value is not None}
    if choices := plain.pop("anyOf", None):
        (only,) = (choice for choice in choices if choice != {"type": "null"})
        return _plain(only | plain, definitions)
    if reference := plain.pop("$ref", None):
        return _plain(definitions[reference.rpartition("/")[2]] | plain, definitions)
    if "items" in plain:
        plain["items"] = _plain(plain["items"], definitions)
    if "properties" in plain:
        plain["properties"] = {
            name: _plain(part, definitions) for name, part in plain["properties"].items()
        }
    if "description" in plain:
        plain["description"] = " ".join(plain["description"].split())
    return plain
