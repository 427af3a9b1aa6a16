"""All that a player would remember of one game."""

from polyrules.nle import _character, _discoveries, _effects, _lycanthropy, _pack
from polyrules.nle._bodies import Bodies
from polyrules.nle._sight import Sight

# A message or window that has none of these in it can be passed over.
MESSAGE_CUES = (
    *_character.MESSAGE_CUES,
    *_discoveries.MESSAGE_CUES,
    *_effects.MESSAGE_CUES,
    *_lycanthropy.MESSAGE_CUES,
    *_pack.MESSAGE_CUES,
)
WINDOW_CUES = (*_character.WINDOW_CUES, *_discoveries.WINDOW_CUES, *_lycanthropy.WINDOW_CUES)


class Memory:
    def __init__(self) -> None:
        # The last one before the game ended.
        self.sight: Sight | None = None
        self.is_over = False
        self.character = _character.Character()
        self.bodies = Bodies()
        self.lycanthropy = _lycanthropy.Lycanthropy()
        self.discoveries = _discoveries.Discoveries()
        self.pack = _pack.Pack(self.discoveries)
        self._effects = _effects.Effects()

    @property
    def entries(self) -> list[_pack.Entry]:
        species = self.bodies.form.species if self.bodies.form else None
        return [entry.as_worn_by(species) for entry in self.pack.entries]

    def observe(self, sight: Sight) -> None:
        # NLE blanks the observation once the game is over.
        if sight.stat("TIME") == 0:
            self.is_over = True
            return
        self.sight = sight
        self.discoveries.observe(sight)
        carried = self.pack.entries
        self.pack.observe(sight)
        if used_up := self._effects.observe(sight, carried, self.pack.entries):
            self.discoveries.add(*used_up)
        before = self.bodies.form
        self.bodies.observe(sight, self.pack.entries, self.character.race)
        form = self.bodies.form
        self.lycanthropy.observe(sight)
        if form and (not before or before.species != form.species):
            self.pack.doubt_equipment()
            self.lycanthropy.confirm(self.bodies.beast)
        self.character.observe(sight, self.pack.entries, polymorphed=form is not None)
