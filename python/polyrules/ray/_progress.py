"""Tells the user how far a run has got."""

import contextlib
from collections.abc import Callable, Iterator

Progress = bool | Callable[[int, int], object]


@contextlib.contextmanager
def reporting(progress: Progress, total: int) -> Iterator[Callable[[int], object]]:
    """Yields a function to call with the number of trials done."""
    if callable(progress):
        yield lambda done: progress(done, total)
    elif progress:
        from tqdm.auto import tqdm  # In a notebook this loads widgets, so only on demand.

        with tqdm(total=total, unit=" trials", unit_scale=True, smoothing=0) as bar:
            yield lambda done: bar.update(done - bar.n)
    else:
        yield lambda done: None
