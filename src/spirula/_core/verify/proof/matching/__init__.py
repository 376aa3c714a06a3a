"""Comparing the traces of the two modules."""
