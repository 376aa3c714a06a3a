"""The rules about declarations."""
