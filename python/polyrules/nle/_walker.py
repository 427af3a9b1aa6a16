"""Walks, waits and rests, and fights what comes near."""

from polyrules.nle._keyboard import Keyboard, StuckError
from polyrules.nle._map import Kind, Map, Square

_MOST_ACTIONS = 1000
# Turns that a monster gets to come, or to get out of the way.
MOST_WAITS = 30
_HUNGRY = 2


def _is_golem(species: str) -> bool:
    return species.endswith(" golem") or species == "skeleton"


class Walker:
    """For one level, and a short time: it takes a species that was peaceful once to stay so."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._level = self._current_level()
        self._peaceful: set[str] = set()
        self.has_fought = False

    @property
    def position(self) -> Square:
        return Square(self._keyboard.stat("X"), self._keyboard.stat("Y"))

    def map(self, underfoot: Kind = Kind.FURNITURE) -> Map:
        if self._current_level() != self._level:
            raise StuckError("the hero has left the level")
        return Map(self._keyboard.glyphs, self.position, underfoot)

    def walk_to(self, goal: Square) -> None:
        waits = 0
        for _ in range(_MOST_ACTIONS):
            seen = self.map()
            if seen.hero == goal:
                return
            if self._strike(seen):
                continue
            step = seen.first_step(goal)
            waits += step is None
            if waits > MOST_WAITS:
                break
            self._keyboard.act(seen.hero.key_to(step) if step else "s")
        raise StuckError(f"the way to ({goal.x}, {goal.y}) is blocked")

    def wait(self) -> None:
        if not self._strike(self.map()):
            self._keyboard.act("s")

    def golems(self) -> dict[Square, str]:
        """The hostile ones in sight."""
        seen = self.map()
        monsters = {square: seen.species(square) for square in seen.squares(Kind.MONSTER)}
        return {at: it for at, it in monsters.items() if _is_golem(it) and it not in self._peaceful}

    def fight_golems(self, retreat: Square | None) -> None:
        """Steps back and lets them come, but goes after one that flees."""
        if retreat and self.map().first_step(retreat) == retreat != self.position:
            self._keyboard.act(self.position.key_to(retreat))
        waits = 0
        for _ in range(_MOST_ACTIONS):
            seen, golems = self.map(), self.golems()
            if self._strike(seen):
                continue
            # An iron golem's breath blinds, and leaves clouds that it can hide in.
            if not (golems or self._keyboard.has_condition("BLIND") or seen.has_poison_cloud()):
                return
            waits += 1
            step = seen.first_step(min(golems), reach=1) if golems and waits > MOST_WAITS else None
            self._keyboard.act(seen.hero.key_to(step) if step else "s")
        raise StuckError("a golem can't be reached, or won't die")

    def rest(self) -> None:
        """To full hit points, or until the hero is hungry."""
        stat = self._keyboard.stat
        for _ in range(_MOST_ACTIONS):
            if stat("HP") >= stat("HPMAX") or stat("HUNGER") >= _HUNGRY:
                return
            if not self._strike(self.map()):
                self._keyboard.act("10s")

    def _current_level(self) -> tuple[int, int]:
        return self._keyboard.stat("DNUM"), self._keyboard.stat("DLEVEL")

    def _strike(self, seen: Map) -> bool:
        """Returns whether there was a foe next to the hero."""
        for square in seen.neighbours():
            kind, key = seen.kind(square), seen.hero.key_to(square)
            if kind == Kind.UNSEEN_MONSTER:
                self._keyboard.act("F" + key)
            elif kind == Kind.MONSTER and seen.species(square) not in self._peaceful:
                # Moving into a peaceful monster asks first, which F wouldn't.
                if "Really attack" in self._keyboard.act(key):
                    self._peaceful.add(seen.species(square))
                    continue
            else:
                continue
            self.has_fought = True
            return True
        return False
