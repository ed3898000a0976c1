"""A plan as bytes, to send to another process with each of many jobs."""

import pickle

from mansion.caching import cached
from mansion.plan.plan import Plan


@cached
def packed(plan: Plan) -> bytes:
    """The plan's mansion, pickled once for all the jobs that need it."""
    return pickle.dumps(plan.mansion)


@cached
def unpacked(mansion: bytes) -> Plan:
    """The plan that was packed. A process that has met it lately need only compare the bytes."""
    return Plan(pickle.loads(mansion))
