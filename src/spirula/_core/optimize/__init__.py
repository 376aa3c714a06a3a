"""The optimizer. `passes.py` lists every pass, in order."""
