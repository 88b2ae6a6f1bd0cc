"""Python's garbage collector, set for a process that serves."""

import gc


def tune_garbage_collector() -> None:
    """Collects seldom, and skips what start-up made. Reference counting alone frees a batch of parties."""
    gc.freeze()
    gc.set_threshold(20_000)
