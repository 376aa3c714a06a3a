"""Running an entry point on terms: all paths at once, calls in line, and a loop as one trip from any state."""
