"""Python's garbage collector, set for a process that serves."""

import gc


def tune_garbage_collector() -> None:
    """What start-up made lives for ever, and a batch of parties is freed without help. Neither needs walking."""
    gc.freeze()
    gc.set_threshold(20_000)
