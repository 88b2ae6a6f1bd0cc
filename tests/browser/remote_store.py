"""Runs under Pyodide, for `test_store.py`. It calls the real store's methods, and gives back what they give."""

import pickle

from waterskin.store import base
from waterskin.store.indexeddb import IndexedDbStore

# The stores that are open and their streams of changes, by the test's name for each.
held = {}


async def open_store(name, database):
    held[name] = await IndexedDbStore.open(database)
    held[f"{name} changes"] = held[name].changes()


async def call(pickled):
    name, method, arguments, limits = pickle.loads(bytes.fromhex(pickled))
    vars(base).update(limits)
    try:
        result = await getattr(held[name], method)(*arguments)
    except base.Unavailable as error:
        result = error
    return pickle.dumps(result).hex()
