"""One zap: lays piles along a line, zaps, fights what rises, and picks everything up."""

import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from polyrules.errors import FailedPreconditionError
from polyrules.nle._commands import Commands
from polyrules.nle._keyboard import GameOverError, Keyboard, StuckError
from polyrules.nle._map import DIRECTION_KEYS, MONSTERS, Kind, Map, Square, ZapLine
from polyrules.nle._walker import MOST_WAITS, Walker

EMPTY_WAND_NAME = "empty"

_GOLEM_RISES = re.compile(r"objects meld, and an? ([a-z ]+) arises")
_MONSTER_CARRIES = re.compile(r" (picks up|drops) ([^.]+)\.")
_MOST_WAITS_FOR_PET = 200
_QUIET_TURNS = 3


class NoLineError(FailedPreconditionError):
    """The hero can reach no line of bare floor that is long enough. Nothing has been dropped."""


class EmptyWandError(FailedPreconditionError):
    """No wand of polymorph has a charge. Whatever was laid has been picked up again."""


class Part(NamedTuple):
    """Some units of a stack in the pack."""

    letter: str
    units: int
    # It is to be one stack with the part above it.
    merges: bool = False


# By distance from the hero, and each with its top first.
Layout = Mapping[int, Sequence[Part]]
# Is told the distance of the pile, and the letter that a stack from it has got.
PickUpCallback = Callable[[int, str], None]


class PileZapper:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._commands = Commands(keyboard)
        self._numbers = itertools.count(1)
        self.clear_record()

    def clear_record(self) -> None:
        self.golems: list[str] = []
        self.lost: list[str] = []

    def name_apart(self, *letters: str) -> None:
        """Gives those stacks a name that no other has, since different names stop a merge."""
        name = f"p{next(self._numbers)}"
        for letter in letters:
            self._commands.name(letter, name)

    def zap(
        self, layout: Layout, wands: Sequence[str], on_pick_up: PickUpCallback | None = None
    ) -> None:
        """Uses the first of the wands that has a charge."""
        walker = Walker(self._keyboard)
        line = self._find_line(walker, max(layout))
        items_before = set(self._look_around(walker).squares(Kind.ITEM))
        messages_before = len(self._keyboard.messages)
        had_autopickup = self._commands.set_autopickup(False)
        laid: list[int] = []
        failure = None
        try:
            for distance in sorted(layout, reverse=True):
                walker.walk_to(line.square(distance))
                laid.insert(0, distance)
                self._drop(layout[distance])
            self._take_aim(walker, line)
            self._fire(walker, line, wands)
        except GameOverError:
            raise
        except FailedPreconditionError as error:
            failure = error
        try:
            for distance in laid:
                walker.walk_to(line.square(distance))
                for letter in self._commands.pick_up(self.lost):
                    if on_pick_up:
                        on_pick_up(distance, letter)
            self._recover_from_pets(walker, items_before, messages_before)
            if walker.has_fought:
                walker.rest()
        finally:
            if had_autopickup and not (self._keyboard.terminated or self._keyboard.truncated):
                self._commands.set_autopickup(True)
        if failure:
            raise failure

    def _look_around(self, walker: Walker) -> Map:
        return walker.map(Kind.FLOOR if self._commands.stands_on_bare_floor() else Kind.ITEM)

    def _find_line(self, walker: Walker, length: int) -> ZapLine:
        for _ in range(MOST_WAITS):
            seen = self._look_around(walker)
            if any(seen.species(it) == "shopkeeper" for it in seen.squares(Kind.MONSTER)):
                raise NoLineError("a shopkeeper is in sight, so the floor may be a shop's")
            if line := seen.find_line(length):
                return line
            # A monster hides the floor that it stands on.
            if not (seen.squares(Kind.PET) or seen.squares(Kind.MONSTER)):
                break
            walker.wait()
        raise NoLineError(
            f"the hero can reach no straight line of {length} bare squares with no item beyond"
            " them; explore, or go to a larger room"
        )

    def _drop(self, pile: Sequence[Part]) -> None:
        pack = self._commands.pack()
        stacks: list[list[Part]] = []
        for part in pile:
            if part.merges and stacks:
                stacks[-1].append(part)
            else:
                stacks.append([part])
        if missing := [part.letter for part in pile if part.letter not in pack]:
            raise StuckError(f"{missing[0]} has gone from the pack")
        looks = [(pack[part.letter].name, pack[part.letter].appearance) for part in pile]
        for parts in reversed(stacks):
            first = pack[parts[0].letter]
            if looks.count((first.name, first.appearance)) > 1:
                self.name_apart(*(part.letter for part in parts))
            for part in parts:
                self._commands.drop(part.letter, part.units)

    def _take_aim(self, walker: Walker, line: ZapLine) -> None:
        """Waits for the beam's path to be free, since it would change a pet too."""
        for _ in range(_MOST_WAITS_FOR_PET):
            walker.walk_to(line.origin)
            seen = walker.map()
            if not any(seen.kind(it) in MONSTERS for it in seen.beam(line.origin, line.direction)):
                return
            walker.wait()
        raise StuckError("a monster stays in the way of the beam")

    def _fire(self, walker: Walker, line: ZapLine, wands: Sequence[str]) -> None:
        for wand in wands:
            said = self._commands.zap(wand, DIRECTION_KEYS[line.direction])
            if said is not None:
                self.golems += _GOLEM_RISES.findall(said)
                if walker.golems():
                    walker.fight_golems(line.retreat)
                return
            self._commands.name(wand, EMPTY_WAND_NAME)
            self._take_aim(walker, line)
        raise EmptyWandError("every wand of polymorph turned out to be empty")

    def _recover_from_pets(self, walker: Walker, before: set[Square], first_message: int) -> None:
        """Waits for what was carried off to be dropped, and fetches it."""
        if not any(" picks up " in it for it in self._keyboard.messages[first_message:]):
            return
        searched, quiet_turns = set(before), 0
        for _ in range(_MOST_WAITS_FOR_PET):
            seen = walker.map()
            new = [it for it in seen.squares(Kind.ITEM) if it not in searched]
            if reachable := [it for it in new if seen.first_step(it)]:
                square = min(reachable, key=seen.hero.distance_to)
                walker.walk_to(square)
                if not list(self._commands.pick_up(self.lost, corpses=False)):
                    searched.add(square)
                continue
            quiet_turns = 0 if self._carried_off(first_message) else quiet_turns + 1
            # A pet may stand for a while on what it has dropped.
            if quiet_turns > _QUIET_TURNS:
                break
            walker.wait()
        self.lost += self._carried_off(first_message)

    def _carried_off(self, first_message: int) -> list[str]:
        carried: list[str] = []
        for message in self._keyboard.messages[first_message:]:
            for verb, item in _MONSTER_CARRIES.findall(message):
                # A pet carries one stack at a time.
                carried = [item] if verb == "picks up" else []
        return carried
