"""Takes an inventory line apart, so that a cut one says only what surely survived the cut."""

import re
from dataclasses import dataclass
from enum import IntEnum

# An adjective counts only with the space after it: "+1" can be the start of "+10".
_LINE = re.compile(
    r"""
    (?P<count>(?:an?|the|\d+)\ )?
    (?P<adjectives>(?:(?:
        empty | blessed | uncursed | cursed | broken | locked | unlocked | greased | poisoned
        | (?:very\ |thoroughly\ )?(?:rusty|burnt|corroded|rotted)
        | fixed | (?:rust|corrode|fire)proof | partly\ (?:used|eaten) | diluted | [+-]\d+
    )\ )*)
    (?P<noun>.*?)
    (?P<called>\ called\ .*?)??
    (?:\ named\ (?P<name>.*?))??
    (?P<remarks>(?:\ containing\ \d+\ items?)?(?:\ \([^()]*\))*)
    (?P<stump>\ \([^()]*)?
    """,
    re.VERBOSE | re.DOTALL,
)
_REMARK = re.compile(r" containing \d+ items?| \([^()]*\)")
_WORN = (" (being worn)", " (embedded in your skin)", " (on left hand)", " (on right hand)")
_HELD = (
    " (weapon in hand)",
    " (tethered weapon in hand)",
    " (wielded)",
    " (wielded in other hand)",
    " (alternate weapon; not wielded)",
    " (in quiver)",
    " (at the ready)",
)


class _Place(IntEnum):
    """The order in which remarks are printed."""

    CONTENTS = 0
    STATE = 1
    HELD = 2
    PRICE = 3


def _place(remark: str) -> _Place:
    if remark.startswith(" containing"):
        return _Place.CONTENTS
    if remark.startswith((" (unpaid", " (contents")):
        return _Place.PRICE
    return _Place.HELD if remark.startswith(tuple(held[:7] for held in _HELD)) else _Place.STATE


def is_use(remark: str) -> bool:
    """Whether it says that the item is worn or held."""
    return _place(remark) == _Place.HELD or remark.startswith(tuple(worn[:7] for worn in _WORN))


@dataclass(frozen=True)
class Line:
    count: str
    adjectives: str
    noun: str
    # The player's word for the type is shown, and the noun is only the kind of item.
    called: bool
    # The item's own name, if all of it is there.
    name: str
    remarks: tuple[str, ...]
    # The start of a remark that the cut went through.
    stump: str
    noun_is_cut: bool
    name_is_cut: bool


def split(text: str, *, cut: bool) -> Line:
    parts = _LINE.fullmatch(text)
    assert parts, "every part is optional"
    remarks_began = bool(parts["remarks"] or parts["stump"])
    name_is_cut = cut and not remarks_began
    return Line(
        count=parts["count"] or "",
        adjectives=parts["adjectives"],
        noun=parts["noun"],
        called=bool(parts["called"]),
        name="" if name_is_cut else parts["name"] or "",
        remarks=tuple(_REMARK.findall(parts["remarks"])),
        stump=(parts["stump"] or "") if cut else "",
        noun_is_cut=name_is_cut and not parts["called"] and parts["name"] is None,
        name_is_cut=name_is_cut,
    )


def complete_noun(stump: str, nouns: list[str]) -> str | None:
    """The only noun that the line can have gone on to, if there is just one."""
    stump = re.sub(r"^(?:pair|set) of ", "", stump)
    endings = [
        plural + follower
        for plural in ("", "s")
        for follower in (" named ", " called ", " containing ", " (")
    ]
    # Any helm that the player has called something is a "helmet", which is also a type.
    if any(other.startswith(stump) for other in ("pair of ", "set of ", "helmet called ")):
        return None
    fitting = {noun for noun in nouns if any((noun + end).startswith(stump) for end in endings)}
    return fitting.pop() if len(fitting) == 1 else None


def lost_remarks(line: Line, earlier: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What follows a cut line's whole remarks: the one that its stump settles, and those of the
    earlier ones that the rest of the line doesn't rule out."""
    last = max(map(_place, line.remarks), default=-1)
    possible = tuple(remark for remark in earlier if _place(remark) > last)
    if len(line.stump) <= len(" ("):
        return (), possible
    settled = [remark for remark in _WORN + _HELD if remark.startswith(line.stump)]
    # Short of two letters it could also be the start of a remark that isn't listed here.
    if len(settled) == 1 and len(line.stump) >= len(" (on"):
        return (settled[0],), ()
    for index, remark in enumerate(possible):
        if remark.startswith(line.stump):
            return (), possible[index:]
    return (), ()
