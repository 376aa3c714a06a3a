"""Repairs to types and to the variables that are declared with them."""
