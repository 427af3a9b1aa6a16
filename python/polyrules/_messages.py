"""Between Python's values and the schema's messages, by way of the program's own JSON."""

import base64
import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from google.protobuf.message import Message

from polyrules import _core
from polyrules.errors import InvalidArgumentError, LimitError
from polyrules.v1.scenario_pb2 import Scenario

M = TypeVar("M", bound=Message)

Fields: TypeAlias = Mapping[str, Any]
FilePath: TypeAlias = str | os.PathLike[str]
ScenarioLike: TypeAlias = Scenario | Fields | FilePath

# Beyond any that the JSON reader takes, and within Python's stack.
_MOST_DEPTH = 150


def to_message(kind: type[M], value: M | Fields | FilePath) -> M:
    """A message of this class from a dict, or from the path of a JSON file.

    Both are as lenient as a scenario file. A dict may also hold messages, and NumPy's numbers and
    arrays. A message of the class is returned as it is. A scenario's file may be pasted text.
    """
    if isinstance(value, kind):
        return value
    if isinstance(value, Mapping):
        text = json.dumps(_plain(value, "", 0), ensure_ascii=False).encode()
    elif isinstance(value, str | os.PathLike):
        with open(value, "rb") as file:
            text = file.read(_core.MOST_JSON_BYTES + 1)
        if kind is Scenario:
            return kind.FromString(_core.read_scenario_file(text))
    else:
        raise InvalidArgumentError(
            f"expected a {kind.__name__}, a dict or a path, not {type(value).__name__}"
        )
    return kind.FromString(_core.read_json(kind.DESCRIPTOR.full_name, text))


def to_dict(message: Message, *, zeros: bool = False) -> dict[str, Any]:
    text = _core.write_json(message.DESCRIPTOR.full_name, message.SerializeToString(), zeros)
    fields: dict[str, Any] = json.loads(text)
    return fields


def request_from(kind: type[M], first: str, arguments: Fields) -> M:
    """From a method's arguments, of which those that aren't fields are left out.

    The one called `first` may be a whole request, whose fields the others then replace.
    """
    fields = kind.DESCRIPTOR.fields_by_name
    given = {name: it for name, it in arguments.items() if name in fields and it is not None}
    subject = given.pop(first, None)
    request = kind()
    if isinstance(subject, kind):
        request.CopyFrom(subject)
        for name in given:
            request.ClearField(name)
    elif first == "scenario" and subject is not None:
        # Apart, so that an error's path starts within the scenario, as a server's does.
        getattr(request, first).CopyFrom(to_message(Scenario, subject))
    else:
        given[first] = subject
    request.MergeFrom(to_message(kind, given))
    return request


def _plain(value: object, path: str, depth: int) -> object:
    """The same in the types that JSON has."""
    if depth > _MOST_DEPTH:
        raise LimitError(f"{path.partition('.')[0]}: nested too deeply, or within itself")
    if isinstance(value, str):
        return _encodable(value, path)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        # As text, the reader refuses it by the name of its field.
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Mapping):
        return {
            _encodable(str(key), path): _plain(part, f"{path}.{key}" if path else key, depth + 1)
            for key, part in value.items()
        }
    if isinstance(value, Message):
        return to_dict(value)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), path, depth + 1)
    # Protobuf's repeated fields iterate by index alone, but are registered as sequences.
    if isinstance(value, Iterable):
        return [_plain(part, f"{path}[{i}]", depth + 1) for i, part in enumerate(value)]
    raise InvalidArgumentError(f"{path}: can't be a {type(value).__name__}")


def _encodable(text: str, path: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InvalidArgumentError(f"{path or 'a key'}: is not valid Unicode") from None
    return text
