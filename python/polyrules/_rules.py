from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from google.protobuf.message import Message

from polyrules import _core
from polyrules._messages import Fields, M, ScenarioLike, request_from, to_message
from polyrules._session import Session
from polyrules._timeout import checked_timeout
from polyrules._watch import replies_of
from polyrules.results import Odds, Pet, Plan, Result, Risk, Simulation
from polyrules.v1 import advice_pb2, plan_pb2, report_pb2, rules_pb2, trainer_pb2
from polyrules.v1.odds_pb2 import Goal
from polyrules.v1.scenario_pb2 import Scenario

if TYPE_CHECKING:
    from polyrules._client.connection import Connection


class Rules:
    """What `Engine()` and `connect()` both give: a method for each RPC.

    The first argument is a scenario, as a dict, a message or the path of a file; or else the whole
    request message. The keywords are the request's other fields, which the schema describes, and a
    `timeout` in seconds for this call.
    """

    def __init__(self, backend: "_core.Engine | Connection") -> None:
        self._backend = backend

    def apply(
        self,
        scenario: ScenarioLike | rules_pb2.ApplyRequest,
        *,
        seed: int | None = None,
        trial: int | None = None,
        omit_events: bool | None = None,
        timeout: float | None = None,
    ) -> Result[rules_pb2.ApplyResponse]:
        """Plays one trial, and gives its events and its end state."""
        request = request_from(rules_pb2.ApplyRequest, "scenario", locals())
        return Result(self._call(request, rules_pb2.ApplyResponse, timeout), request)

    def apply_batch(
        self,
        requests: Iterable[rules_pb2.ApplyRequest | Fields] | rules_pb2.ApplyBatchRequest,
        *,
        timeout: float | None = None,
    ) -> Result[rules_pb2.ApplyBatchResponse]:
        """Plays many independent trials. Each request has the fields of `apply`."""
        request = request_from(rules_pb2.ApplyBatchRequest, "requests", locals())
        return Result(self._call(request, rules_pb2.ApplyBatchResponse, timeout), request)

    def simulate(
        self,
        scenario: ScenarioLike | rules_pb2.SimulateRequest,
        *,
        trials: int | None = None,
        seed: int | None = None,
        first_trial: int | None = None,
        tallies: Iterable[str] | None = None,
        goals: Iterable[Goal | Fields | str] | None = None,
        engine: str | int | None = None,
        threads: int | None = None,
        part_of: rules_pb2.TrialRange | Fields | None = None,
        timeout: float | None = None,
    ) -> Simulation:
        """Tallies many trials."""
        request = request_from(rules_pb2.SimulateRequest, "scenario", locals())
        return Simulation(self._call(request, rules_pb2.SimulateResponse, timeout))

    def watch_simulation(
        self,
        scenario: ScenarioLike | rules_pb2.SimulateRequest | rules_pb2.WatchSimulationRequest,
        *,
        trials: int | None = None,
        seed: int | None = None,
        first_trial: int | None = None,
        tallies: Iterable[str] | None = None,
        goals: Iterable[Goal | Fields | str] | None = None,
        engine: str | int | None = None,
        threads: int | None = None,
        part_of: rules_pb2.TrialRange | Fields | None = None,
        timeout: float | None = None,
    ) -> Generator[Simulation, None, None]:
        """Yields the tallies so far about four times a second, and at last the whole.

        It starts at the first `next`, and stops when the generator is closed or dropped.
        """
        if isinstance(scenario, rules_pb2.WatchSimulationRequest):
            scenario = scenario.simulation
        request = request_from(rules_pb2.SimulateRequest, "scenario", locals())
        return self._watch(
            rules_pb2.WatchSimulationRequest(simulation=request), checked_timeout(timeout)
        )

    def odds(
        self,
        scenario: ScenarioLike | rules_pb2.OddsRequest,
        *,
        tallies: Iterable[str] | None = None,
        goals: Iterable[Goal | Fields | str] | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> Odds:
        """Gives exact odds, or past a budget, estimates that are marked as such."""
        request = request_from(rules_pb2.OddsRequest, "scenario", locals())
        return Odds(self._call(request, rules_pb2.OddsResponse, timeout))

    def plan(
        self,
        scenario: ScenarioLike | plan_pb2.PlanRequest | None = None,
        *,
        inventory: str | None = None,
        charges: int | None = None,
        wants: Iterable[plan_pb2.Want | Fields | str] | None = None,
        worths: Iterable[plan_pb2.Want | Fields | str] | None = None,
        keep: str | None = None,
        holy_water: int | None = None,
        restore_ability: int | None = None,
        spend: str | None = None,
        identify: str | int | None = None,
        potions: int | None = None,
        zapped: int | None = None,
        layout: str | None = None,
        golem_price: float | None = None,
        no_charges: bool | None = None,
        trials: int | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> Plan:
        """Says what to lay where for the next zap, and what the whole plan should yield."""
        if no_charges is None and charges is not None:
            no_charges = charges == 0
        identify = None if identify is None else str(identify)
        request = request_from(plan_pb2.PlanRequest, "scenario", locals())
        return Plan(self._call(request, plan_pb2.PlanResponse, timeout))

    def fodder(
        self,
        scenario: ScenarioLike | plan_pb2.FodderRequest | None = None,
        *,
        want: plan_pb2.Want | Fields | str | None = None,
        inventory: str | None = None,
        charges: int | None = None,
        chance: float | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> Result[plan_pb2.FodderResponse]:
        """Ranks what to collect for a want, with how many of each that chance takes."""
        request = request_from(plan_pb2.FodderRequest, "scenario", locals())
        return Result(self._call(request, plan_pb2.FodderResponse, timeout))

    def forms(
        self,
        scenario: ScenarioLike | advice_pb2.FormsRequest | None = None,
        *,
        inventory: str | None = None,
        name: str | None = None,
        features: Iterable[str | int] | None = None,
        resistances: Iterable[str] | None = None,
        min_speed: int | None = None,
        min_capacity: int | None = None,
        min_hp: int | None = None,
        min_turns: int | None = None,
        max_cost: int | None = None,
        max_failure: float | None = None,
        order: str | int | None = None,
        foe: str | None = None,
        foe_hp: int | None = None,
        eat: str | None = None,
        timeout: float | None = None,
    ) -> Result[advice_pb2.FormsResponse]:
        """Lists the forms that the hero can ask for, and what each does."""
        request = request_from(advice_pb2.FormsRequest, "scenario", locals())
        return Result(self._call(request, advice_pb2.FormsResponse, timeout))

    def risk(
        self,
        scenario: ScenarioLike | advice_pb2.RiskRequest | None = None,
        *,
        inventory: str | None = None,
        source: str | int | None = None,
        youpoly: bool | None = None,
        buc: str | int | None = None,
        answers: Iterable[str] | None = None,
        decline: bool | None = None,
        decline_dragon: bool | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> Risk:
        """Says what one polymorph of the hero may cost."""
        request = request_from(advice_pb2.RiskRequest, "scenario", locals())
        return Risk(self._call(request, advice_pb2.RiskResponse, timeout))

    def pet(
        self,
        scenario: ScenarioLike | advice_pb2.PetRequest,
        *,
        inventory: str | None = None,
        source: str | int | None = None,
        tries: int | None = None,
        values: Iterable[advice_pb2.SpeciesValue | Fields] | None = None,
        other_value: float | None = None,
        loss_value: float | None = None,
        gear_values: Iterable[advice_pb2.GearValue | Fields] | None = None,
        other_gear_value: float | None = None,
        whistle: bool | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> Pet:
        """Says what the scenario's monster may become, and when to stop changing it."""
        request = request_from(advice_pb2.PetRequest, "scenario", locals())
        return Pet(self._call(request, advice_pb2.PetResponse, timeout))

    def parse(
        self,
        text: str | rules_pb2.ParseRequest,
        *,
        ruleset: str | None = None,
        role: str | None = None,
        after: ScenarioLike | None = None,
        timeout: float | None = None,
    ) -> Result[rules_pb2.ParseResponse]:
        """Reads pasted screens, a dump log or a list, and gives the scenario that they amount to.

        `after` is an earlier scenario of the same game, from which the rest is carried over.
        """
        request = request_from(rules_pb2.ParseRequest, "text", locals() | {"after": None})
        if after is not None:
            request.after.CopyFrom(to_message(Scenario, after))
        return Result(self._call(request, rules_pb2.ParseResponse, timeout))

    def deal(
        self,
        kind: str | int | trainer_pb2.DealRequest | None = None,
        *,
        ruleset: str | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> Result[trainer_pb2.DealResponse]:
        """Deals a drill, "polypile" or "form", and asks its first question."""
        request = request_from(trainer_pb2.DealRequest, "kind", locals())
        return Result(self._call(request, trainer_pb2.DealResponse, timeout))

    def grade(
        self,
        drill: trainer_pb2.Drill | Fields | trainer_pb2.GradeRequest,
        *,
        answers: Iterable[str] | None = None,
        timeout: float | None = None,
    ) -> Result[trainer_pb2.GradeResponse]:
        """Grades all the answers so far, plays them out, and asks the next question."""
        request = request_from(trainer_pb2.GradeRequest, "drill", locals())
        return Result(self._call(request, trainer_pb2.GradeResponse, timeout))

    def explain(
        self,
        request: report_pb2.ExplainRequest | Fields,
        *,
        timeout: float | None = None,
    ) -> Result[report_pb2.ExplainResponse]:
        """Answers a request such as `{"plan": {...}}`, and gives its report's parts as well."""
        request = to_message(report_pb2.ExplainRequest, request)
        return Result(self._call(request, report_pb2.ExplainResponse, timeout))

    def list_rulesets(
        self,
        request: rules_pb2.ListRulesetsRequest | None = None,
        *,
        timeout: float | None = None,
    ) -> Result[rules_pb2.ListRulesetsResponse]:
        """Lists the games."""
        request = to_message(rules_pb2.ListRulesetsRequest, request or {})
        return Result(self._call(request, rules_pb2.ListRulesetsResponse, timeout))

    def list_tallies(
        self,
        request: rules_pb2.ListTalliesRequest | None = None,
        *,
        timeout: float | None = None,
    ) -> Result[rules_pb2.ListTalliesResponse]:
        """Lists the tallies."""
        request = to_message(rules_pb2.ListTalliesRequest, request or {})
        return Result(self._call(request, rules_pb2.ListTalliesResponse, timeout))

    def list_objects(
        self,
        ruleset: str | rules_pb2.ListObjectsRequest | None = None,
        *,
        names: Iterable[str] | None = None,
        object_class: str | None = None,
        timeout: float | None = None,
    ) -> Result[rules_pb2.ListObjectsResponse]:
        """Looks up a game's object types."""
        request = request_from(rules_pb2.ListObjectsRequest, "ruleset", locals())
        return Result(self._call(request, rules_pb2.ListObjectsResponse, timeout))

    def list_species(
        self,
        ruleset: str | rules_pb2.ListSpeciesRequest | None = None,
        *,
        names: Iterable[str] | None = None,
        timeout: float | None = None,
    ) -> Result[rules_pb2.ListSpeciesResponse]:
        """Looks up a game's species."""
        request = request_from(rules_pb2.ListSpeciesRequest, "ruleset", locals())
        return Result(self._call(request, rules_pb2.ListSpeciesResponse, timeout))

    def session(self) -> Session:
        """Opens a session, which holds worlds from one command to the next."""
        return Session(self._backend.session())

    def _call(self, request: Message, reply: type[M], timeout: float | None) -> M:
        kind, wire = request.DESCRIPTOR.full_name, request.SerializeToString()
        return reply.FromString(self._backend.call(kind, wire, checked_timeout(timeout), None))

    def _watch(self, request: Message, timeout: float | None) -> Generator[Simulation, None, None]:
        kind, wire = request.DESCRIPTOR.full_name, request.SerializeToString()
        replies = replies_of(lambda listener: self._backend.call(kind, wire, timeout, listener))
        with closing(replies):
            for reply in replies:
                yield Simulation(rules_pb2.WatchSimulationResponse.FromString(reply).so_far)
