"""Small modules with choices left open, and walks through those choices that compare verdicts with spirv-val's.

A probe is a function of `ask` and a subject, such as one decoration. It calls `ask(name, options)` for each choice,
and returns `outline.module(...)`. `python -m support.mutation.probes --help` runs them.
"""
