"""Whether invocations agree on a value. `program` is the way in."""
