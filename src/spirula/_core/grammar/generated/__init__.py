"""Modules that tools/generate_grammar.py writes."""
