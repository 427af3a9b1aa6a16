"""The tables of each kind of reply."""

from collections.abc import Iterator, Sequence
from typing import Any

from google.protobuf.message import Message

from polyrules import _core
from polyrules._messages import to_dict
from polyrules._tables import Number, Table, cell, leaves, number, percent, records
from polyrules.v1.advice_pb2 import Figure, PetResponse, RiskResponse
from polyrules.v1.analysis_pb2 import Bin, Provenance
from polyrules.v1.odds_pb2 import ValueOdds
from polyrules.v1.plan_pb2 import PlanResponse, Portion
from polyrules.v1.rules_pb2 import OddsResponse, SimulateResponse


def heading(provenance: Provenance, *details: str) -> str:
    return ", ".join(filter(None, [provenance.game_version, *details]))


def simulation_heading(reply: SimulateResponse) -> str:
    trials = f"{reply.trials:,} trial{'s' * (reply.trials != 1)}"
    return heading(reply.provenance, trials, f"seed {reply.provenance.seed}")


def odds_heading(reply: OddsResponse) -> str:
    sampled = f"odds, some from {reply.sampled_trials:,} trials"
    return heading(reply.provenance, sampled if reply.sampled_trials else "exact odds")


def are_numbers(values: Sequence[Bin] | Sequence[ValueOdds]) -> bool:
    return bool(values) and all(
        value.value.removeprefix("-").isdecimal() or value.value == "none" for value in values
    )


def assumed(assumptions: Sequence[str]) -> Iterator[Table]:
    if assumptions:
        yield Table("", ["Assumed"], [[text] for text in assumptions])


def simulation(reply: SimulateResponse) -> Iterator[Table]:
    yield Table(simulation_heading(reply), [], [])
    for tally in reply.tallies:
        bins = list(tally.bins)
        if not are_numbers(bins):
            bins.sort(key=lambda it: -it.count)
        rows = [[it.value, number(it.count)] for it in bins]
        for row, it in zip(rows, bins, strict=True):
            if tally.per_stack:
                # The stacks of a trial aren't independent, so one total gives no interval.
                row.append(number(it.count / reply.trials))
            else:
                low, high = _core.wilson_interval(it.count, reply.trials)
                row += [percent(it.count / reply.trials), _span(percent(low), percent(high))]
        columns = ["stacks", "a trial"] if tally.per_stack else ["trials", "share", "95% interval"]
        yield Table("", [tally.name, *columns], rows)
    yield from assumed(reply.assumptions)


def odds(reply: OddsResponse) -> Iterator[Table]:
    yield Table(odds_heading(reply), [], [])
    for tally in reply.tallies:
        values = list(tally.values)
        if not are_numbers(values):
            values.sort(key=lambda it: -it.expected)
        shown = number if tally.per_stack else percent
        columns = [tally.name, "expected stacks" if tally.per_stack else "chance"]
        rows = [[it.value, shown(it.expected)] for it in values]
        if tally.sampled:
            columns.append("95% interval")
            for row, it in zip(rows, values, strict=True):
                known = it.HasField("interval")
                row.append(_span(shown(it.interval.low), shown(it.interval.high)) if known else "")
        yield Table("", columns, rows)
    yield from assumed(reply.assumptions)


def plan(reply: PlanResponse) -> Iterator[Table]:
    expected = number(reply.expected_value)
    if reply.HasField("interval"):
        expected = Number(
            f"{expected} ({_span(number(reply.interval.low), number(reply.interval.high))})"
        )
    summary = [
        ["value now", number(reply.value_now)],
        ["expected value", expected],
        ["upper bound", number(reply.upper_bound)],
        ["expected zaps", number(reply.expected_zaps)],
        ["chance of a golem", percent(reply.golem_chance)],
    ]
    yield Table(
        heading(reply.provenance, "the best plan" if reply.exact else "a plan"), [], summary
    )
    laid = [
        [number(pile.distance), portion.letter, _portion(portion)]
        for pile in reply.piles
        for portion in pile.portions
    ]
    if laid:
        yield Table("Next zap, each pile from the top", ["square", "letter", "stack"], laid)
    else:
        yield Table("Stop: no zap pays.", [], [])
    if reply.kept:
        kept = [[it.letter, _portion(it), it.reason] for it in reply.kept]
        yield Table("Kept", ["letter", "stack", "why"], kept)
    wants = [
        {
            "want": it.name,
            "value": it.value,
            "units now": it.units_now,
            "expected units": it.expected_units,
            "chance of any": percent(it.chance_of_any),
            "why not": it.why_not,
        }
        for it in reply.wants
    ]
    yield records("", wants)
    yield from assumed(reply.assumptions)


def risk_figures(reply: RiskResponse) -> dict[str, Figure]:
    fields = reply.ListFields()
    return {it.name.replace("_", " "): value for it, value in fields if isinstance(value, Figure)}


def risk(reply: RiskResponse) -> Iterator[Table]:
    rows = [[name, _chance(figure)] for name, figure in risk_figures(reply).items()]
    yield Table(heading(reply.provenance), ["outcome", "chance"], rows)
    if reply.equipment:
        fates = ["destroyed", "dropped", "removed", "merged"]
        rows = [
            [it.equipment.item, *(_chance(getattr(it, fate)) for fate in fates)]
            for it in reply.equipment
        ]
        yield Table("", ["equipment", *fates], rows)
    yield from assumed(reply.assumptions)


def pet(reply: PetResponse) -> Iterator[Table]:
    summary = [
        ["now", "change it" if reply.change else "keep it"],
        ["expected value", number(reply.expected_value.value)],
        ["death at the first try", _chance(reply.first_try_death)],
        ["loss in the end", _chance(reply.loss)],
    ]
    yield Table(heading(reply.provenance), [], summary)
    yield records("When to stop", [to_dict(step) for step in reply.steps])
    yield records("Forms", [to_dict(form) for form in reply.forms])
    yield from assumed(reply.assumptions)


def any_reply(reply: Message) -> Iterator[Table]:
    """A table for each list of messages, and one for the rest."""
    rest = to_dict(reply, zeros=True)
    assumptions = rest.pop("assumptions", [])
    for name, value in list(rest.items()):
        if isinstance(value, list) and value and isinstance(value[0], dict):
            del rest[name]
            yield _events(value) if name == "events" else records(name, value)
    if rows := list(leaves(rest)):
        yield Table("", ["field", "value"], rows)
    yield from assumed(assumptions)


def _events(events: list[dict[str, Any]]) -> Table:
    rows = []
    for event in events:
        kind = next((key for key, value in event.items() if isinstance(value, dict)), "")
        details = cell(event.pop(kind, ""))
        rows.append({**event, "event": kind, "details": details})
    return records("events", rows)


def _span(low: str, high: str) -> Number:
    return Number(f"{low} to {high}")


def _chance(figure: Figure) -> Number:
    if not figure.HasField("interval"):
        return percent(figure.value)
    interval = _span(percent(figure.interval.low), percent(figure.interval.high))
    return Number(f"{percent(figure.value)} ({interval})")


def _portion(portion: Portion) -> str:
    notes = [f"split from {portion.stack_units}"] * (portion.units < portion.stack_units)
    notes += [f"after {portion.holy_water} holy water"] * (portion.holy_water > 0)
    return ", ".join([portion.description, *notes])
