"""Giving any control-flow graph the merges that a shader needs. `driver.py` has the stages in order."""
