"""Passes that simplify values: folding, rewrite rules and value numbering."""
