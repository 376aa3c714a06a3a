"""The rules about functions and control flow."""
