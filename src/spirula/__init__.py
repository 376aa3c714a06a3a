"""Legalize, optimize, validate, link, run and reflect SPIR-V."""
