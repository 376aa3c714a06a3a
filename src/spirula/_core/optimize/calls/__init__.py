"""Passes that work across calls: inlining, and changes of signature."""
