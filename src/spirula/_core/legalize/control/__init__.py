"""Repairs to control flow."""
