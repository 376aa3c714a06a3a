"""Warnings of what certainly differs between invocations that must agree."""
