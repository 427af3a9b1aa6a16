"""The level as the glyphs show it: paths, monsters and clear lines of floor."""

import enum
import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from polyrules.nle._game import nethack

DIRECTION_KEYS = {
    **{(1, 0): "l", (-1, 0): "h", (0, 1): "j", (0, -1): "k"},
    **{(1, 1): "n", (-1, 1): "b", (1, -1): "u", (-1, -1): "y"},
}
LONGEST_BEAM = 13

Direction = tuple[int, int]


class Square(NamedTuple):
    x: int
    y: int

    def moved(self, direction: Direction, distance: int = 1) -> "Square":
        return Square(self.x + direction[0] * distance, self.y + direction[1] * distance)

    def distance_to(self, other: "Square") -> int:
        return max(abs(other.x - self.x), abs(other.y - self.y))

    def key_to(self, neighbour: "Square") -> str:
        return DIRECTION_KEYS[neighbour.x - self.x, neighbour.y - self.y]


class Kind(enum.IntEnum):
    # Or not yet seen.
    SOLID = enum.auto()
    FLOOR = enum.auto()
    # Safe to walk over, but not to drop things on.
    FURNITURE = enum.auto()
    # A beam passes, but the hero shouldn't.
    HAZARD = enum.auto()
    ITEM = enum.auto()
    BOULDER = enum.auto()
    PET = enum.auto()
    MONSTER = enum.auto()
    # It stays where it is, or punishes a blow.
    PASSIVE_MONSTER = enum.auto()
    UNSEEN_MONSTER = enum.auto()


MONSTERS = (Kind.PET, Kind.MONSTER, Kind.PASSIVE_MONSTER, Kind.UNSEEN_MONSTER)

_WALKABLE = (Kind.FLOOR, Kind.FURNITURE, Kind.ITEM, Kind.PET)
_BEAM_OBSTACLES = (Kind.ITEM, Kind.BOULDER, Kind.PASSIVE_MONSTER)
_PUNISHING_SPECIES = ("floating eye", "gas spore", "acid blob", "gelatinous cube")
_FEATURES = {
    Kind.SOLID: ("wall", "closed door", "tree", "raised drawbridge"),
    Kind.FLOOR: ("floor of a room", "dark part of a room", "corridor", "lit corridor"),
    # Not the way down, on which some tasks end.
    Kind.FURNITURE: (
        *("doorway", "open door", "staircase up", "ladder up", "altar", "grave"),
        *("opulent throne", "sink", "fountain", "ice", "lowered drawbridge"),
    ),
}


@functools.cache
def feature_glyph(feature: str) -> int:
    features = [nethack.symdef.from_idx(index).explanation for index in range(nethack.MAXPCHARS)]
    return int(nethack.GLYPH_CMAP_OFF + features.index(feature))


def _kind(glyph: int) -> Kind:
    if nethack.glyph_is_pet(glyph):
        return Kind.PET
    if nethack.glyph_is_monster(glyph):
        species = nethack.permonst(nethack.glyph_to_mon(glyph))
        is_passive = species.mmove == 0 or species.mname in _PUNISHING_SPECIES
        return Kind.PASSIVE_MONSTER if is_passive else Kind.MONSTER
    if glyph == nethack.GLYPH_INVISIBLE:
        return Kind.UNSEEN_MONSTER
    if nethack.glyph_is_normal_object(glyph):
        name = nethack.OBJ_NAME(nethack.objclass(nethack.glyph_to_obj(glyph)))
        return Kind.BOULDER if name == "boulder" else Kind.ITEM
    if nethack.glyph_is_object(glyph):
        return Kind.ITEM
    # Solid rock is described as a dark room is.
    if glyph == nethack.GLYPH_CMAP_OFF:
        return Kind.SOLID
    if nethack.glyph_is_cmap(glyph):
        feature = nethack.symdef.from_idx(glyph - nethack.GLYPH_CMAP_OFF).explanation
        return next((kind for kind, its in _FEATURES.items() if feature in its), Kind.HAZARD)
    return Kind.HAZARD


@functools.cache
def _kinds_by_glyph() -> Any:
    return np.array([*map(_kind, range(nethack.MAX_GLYPH)), Kind.SOLID], np.uint8)


class ZapLine(NamedTuple):
    # Where the hero zaps from.
    origin: Square
    direction: Direction
    # Where the hero fights, if there is room a square back, so that nothing dies on a pile.
    retreat: Square | None

    def square(self, distance: int) -> Square:
        return self.origin.moved(self.direction, distance)


class Map:
    def __init__(self, glyphs: Any, hero: Square, underfoot: Kind = Kind.FURNITURE) -> None:
        self.hero = hero
        self._glyphs = glyphs.copy()
        self._kinds = _kinds_by_glyph()[glyphs]
        self._kinds[hero.y, hero.x] = underfoot
        self._rows: list[list[int]] = self._kinds.tolist()

    def kind(self, square: Square) -> int:
        is_inside = 0 <= square.y < len(self._rows) and 0 <= square.x < len(self._rows[0])
        return self._rows[square.y][square.x] if is_inside else Kind.SOLID

    def squares(self, kind: Kind) -> list[Square]:
        return [Square(x, y) for y, x in np.argwhere(self._kinds == kind).tolist()]

    def species(self, square: Square) -> str:
        return str(nethack.permonst(nethack.glyph_to_mon(self._glyphs[square.y, square.x])).mname)

    def neighbours(self) -> list[Square]:
        return [self.hero.moved(direction) for direction in DIRECTION_KEYS]

    def has_poison_cloud(self) -> bool:
        return bool((self._glyphs == feature_glyph("poison cloud")).any())

    def beam(self, origin: Square, direction: Direction) -> Iterator[Square]:
        """The squares that a zap may reach."""
        for distance in range(1, LONGEST_BEAM + 1):
            square = origin.moved(direction, distance)
            if self.kind(square) == Kind.SOLID:
                return
            yield square

    def first_step(self, goal: Square, reach: int = 0) -> Square | None:
        """Of a shortest safe path to within `reach` of the goal, if there is one."""
        return next((step for it, step in self._explore() if it.distance_to(goal) <= reach), None)

    def find_line(self, length: int) -> ZapLine | None:
        """The nearest with that much bare floor and no item beyond; one with a retreat if any."""
        cramped = None
        for origin, _ in self._explore():
            for direction in DIRECTION_KEYS:
                if self._is_clear(origin, direction, length):
                    behind = origin.moved(direction, -1)
                    if self._can_step(origin, (-direction[0], -direction[1])):
                        return ZapLine(origin, direction, behind)
                    cramped = cramped or ZapLine(origin, direction, None)
        return cramped

    def _is_clear(self, origin: Square, direction: Direction, length: int) -> bool:
        return all(
            self.kind(origin.moved(direction, distance + 1)) == Kind.FLOOR
            and self._can_step(origin.moved(direction, distance), direction)
            for distance in range(length)
        ) and not any(self.kind(it) in _BEAM_OBSTACLES for it in self.beam(origin, direction))

    def _can_step(self, start: Square, direction: Direction) -> bool:
        # Cutting no corner keeps clear of the rules for doorways and narrow gaps.
        corners = ((direction[0], 0), (0, direction[1])) if all(direction) else ()
        return self.kind(start.moved(direction)) in _WALKABLE and all(
            self.kind(start.moved(it)) not in (Kind.SOLID, Kind.BOULDER) for it in corners
        )

    def _explore(self) -> Iterator[tuple[Square, Square]]:
        """Each square that the hero can walk to, nearest first, with the first step there."""
        first_steps = {self.hero: self.hero}
        queue = [self.hero]
        yield self.hero, self.hero
        for square in queue:
            for direction in DIRECTION_KEYS:
                next_to = square.moved(direction)
                if next_to not in first_steps and self._can_step(square, direction):
                    first_steps[next_to] = next_to if square == self.hero else first_steps[square]
                    queue.append(next_to)
                    yield next_to, first_steps[next_to]
