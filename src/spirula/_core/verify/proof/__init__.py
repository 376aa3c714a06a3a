"""Proving that AFTER does what BEFORE does, wherever that is defined.

- `terms`: values as shared expressions, in normal forms that make equal values the same object more often than not.
- `execution`: runs an entry point on terms, which gives a trace of its effects, loops and hazards.
- `matching`: shows that two traces agree, where their terms aren't simply the same.

Nothing here uses the optimizer's or the legalizer's code or analyses, since it would share their mistakes.
"""
