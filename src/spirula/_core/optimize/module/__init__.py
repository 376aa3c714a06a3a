"""Passes over the declarations of a module."""
