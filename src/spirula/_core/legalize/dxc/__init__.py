"""Repairs that only DXC's raw output needs."""
