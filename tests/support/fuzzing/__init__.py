"""Feeds damaged modules to every public function. `python -m support.fuzzing --help` runs a campaign."""
