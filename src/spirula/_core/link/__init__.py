"""Joining modules: imports to exports, and what several of them declare to one declaration. `linker` has the steps."""
