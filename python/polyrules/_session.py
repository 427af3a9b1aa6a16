from collections.abc import Iterable
from typing import NoReturn, Self

from polyrules import _core
from polyrules._client.stream import Stream
from polyrules._messages import Fields, ScenarioLike, request_from, to_message
from polyrules.errors import FailedPreconditionError
from polyrules.results import Odds, Result
from polyrules.v1.actions_pb2 import Action
from polyrules.v1.odds_pb2 import Goal
from polyrules.v1.scenario_pb2 import Scenario
from polyrules.v1.session_pb2 import (
    SessionRequest,
    SessionResponse,
    Snapshot,
    StartWorld,
    Step,
)


class Session:
    """Numbered worlds that last from one command to the next. It is for one thread at a time.

    A command that is refused changes nothing. If a server ends the session, because it is stopping
    or the session was idle, the command raises and `farewell` has a snapshot of each world.
    """

    def __init__(self, channel: _core.LocalSession | Stream) -> None:
        self._channel: _core.LocalSession | Stream | None = channel
        self.farewell: dict[int, Snapshot] = {}

    def start(
        self,
        scenario: ScenarioLike | StartWorld,
        *,
        seed: int | None = None,
        trial: int | None = None,
        world: int = 0,
    ) -> Result[Step]:
        """Makes a world, and applies the scenario's actions."""
        request = to_message(SessionRequest, {"world": world})
        request.start.CopyFrom(request_from(StartWorld, "scenario", locals()))
        return Result(self._exchange(request).step)

    def step(
        self,
        actions: Iterable[Action | Fields],
        *,
        omit_events: bool = False,
        with_state: bool = False,
        world: int = 0,
    ) -> Result[Step]:
        """Applies all of the actions, or none."""
        step = {"actions": actions, "omit_events": omit_events, "with_state": with_state}
        return Result(self._ask(world=world, step=step).step)

    def state(self, *, world: int = 0) -> Scenario:
        """The world as a scenario without actions."""
        return self._ask(world=world, state={}).state

    def odds(
        self,
        actions: Iterable[Action | Fields],
        *,
        tallies: Iterable[str] | None = None,
        goals: Iterable[Goal | Fields | str] | None = None,
        seed: int | None = None,
        world: int = 0,
    ) -> Odds:
        """The odds of some actions from here, without playing them."""
        question = {"actions": actions, "tallies": tallies, "goals": goals, "seed": seed}
        return Odds(self._ask(world=world, odds=question).odds)

    def snapshot(self, *, world: int = 0) -> Snapshot:
        """The world and its dice, which any session can restore."""
        return self._ask(world=world, snapshot={}).snapshot

    def restore(self, snapshot: Snapshot | Fields, *, world: int = 0) -> None:
        """Makes a world from a snapshot."""
        request = to_message(SessionRequest, {"world": world})
        request.restore.CopyFrom(to_message(Snapshot, snapshot))
        self._exchange(request)

    def fork(self, into: int, *, seed: int | None = None, trial: int = 0, world: int = 0) -> None:
        """Copies a world: with the same dice, and so the same future, unless it is given new."""
        reseed = None if seed is None and not trial else {"seed": seed, "trial": trial}
        self._ask(world=world, fork={"into": into, "reseed": reseed})

    def reseed(self, seed: int, *, trial: int = 0, world: int = 0) -> None:
        """Gives a world new dice."""
        self._ask(world=world, reseed={"seed": seed, "trial": trial})

    def drop(self, *, world: int = 0) -> None:
        """Forgets a world."""
        self._ask(world=world, drop={})

    def close(self) -> None:
        """Forgets every world."""
        if isinstance(self._channel, Stream):
            self._channel.close()
        self._channel = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a session can't be copied or pickled, but its snapshots can")

    def _ask(self, **fields: object) -> SessionResponse:
        return self._exchange(to_message(SessionRequest, fields))

    def _exchange(self, request: SessionRequest) -> SessionResponse:
        if self._channel is None:
            raise FailedPreconditionError("the session is closed")
        wire = request.SerializeToString()
        if not isinstance(self._channel, Stream):
            return SessionResponse.FromString(self._channel.exchange(wire))
        response, _ = self._channel.ask(wire, SessionResponse)
        if response.HasField("farewell"):
            self.farewell = {saved.world: saved.snapshot for saved in response.farewell.worlds}
            # The stream's status follows, and says why.
            return self._exchange(request)
        return response
