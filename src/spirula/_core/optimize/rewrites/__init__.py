"""Rewrites that an engine asks for by name. Most change the interface, so no level has them."""
