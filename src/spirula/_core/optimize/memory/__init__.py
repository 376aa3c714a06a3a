"""Passes that turn memory into values, or remove accesses to it."""
