"""Generators of test inputs: seeded programs, extreme sizes and probes."""
