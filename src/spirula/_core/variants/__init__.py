"""Variants of an ubershader, cut out of its binary without building IR.

Once for each ubershader, `preparation.py` makes a `Plan` (`plan.py`), with the help of `choices.py` (what the constants
may decide), `stretches.py` (the control flow that they can't) and `constraints.py` (which values may be invalid).
For each variant, `folding.py` finds the values and the branches, `liveness.py` what they need, and `output.py` copies
that out. So a variant costs time for its decisions, and little more than a copy for the code between them.
"""
