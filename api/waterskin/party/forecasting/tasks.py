"""A forecast's work as tasks, which may run in any process and in any order.

The work is a generator. It yields the tasks that can run side by side, and is sent their results in the same order.
How the trials are divided depends only on the plan, so the answer is the same however many processes there are.
"""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from waterskin.party.forecasting.trial import ParsedPlan
from waterskin.rules.amounts import divide_up

T = TypeVar("T")
Stage: TypeAlias = Literal["odds", "shortfall", "proof", "advice"]

# A task of this size takes a few tenths of a second, which is long beside sending it and short enough for progress.
_MEMBER_DAYS_IN_A_TASK = 6000


class Task(NamedTuple):
    """A call that can be pickled. Progress is counted by its `trials`."""

    run: Callable[[], Any]
    trials: int = 0
    stage: Stage = "odds"
    gives_odds: bool = False  # The first part of its result is the odds as JSON, which can be sent ahead.


Work: TypeAlias = Generator[list[Task], list[Any], T]


def one_task(function: Callable[..., T], *arguments: Any) -> Work[T]:
    results: list[T] = yield [Task(partial(function, *arguments))]
    return results[0]


def in_parts(
    stage: Stage, play: Callable[[Sequence[int]], T], numbers: Sequence[int], plan: ParsedPlan
) -> Work[list[T]]:
    """Calls `play` on the trials with these numbers, a few at a time. The parts are even, so that they end together."""
    count = divide_up(len(numbers), max(_MEMBER_DAYS_IN_A_TASK // plan.cost, 1))
    parts = [numbers[len(numbers) * each // count : len(numbers) * (each + 1) // count] for each in range(count)]
    return (yield [Task(partial(play, part), len(part), stage) for part in parts])


def side_by_side(works: Sequence[Work[T]]) -> Work[list[T]]:
    """Does several pieces of work at once, each of which has its own rounds of tasks."""
    finished: dict[int, T] = {}
    to_send: dict[int, Any] = dict.fromkeys(range(len(works)))
    while to_send:
        asked = {}
        for index, results in to_send.items():
            try:
                asked[index] = works[index].send(results)
            except StopIteration as stop:
                finished[index] = stop.value
        done = iter((yield [task for tasks in asked.values() for task in tasks]) if asked else ())
        to_send = {index: list(islice(done, len(tasks))) for index, tasks in asked.items()}
    return [finished[index] for index in range(len(works))]


def run_here(work: Work[T]) -> T:
    """Does the tasks one after another."""
    try:
        tasks = next(work)
        while True:
            tasks = work.send([task.run() for task in tasks])
    except StopIteration as finished:
        result: T = finished.value
        return result
