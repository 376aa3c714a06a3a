"""Passes that simplify control flow."""
