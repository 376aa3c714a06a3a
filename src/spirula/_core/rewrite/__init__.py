"""Edits that several passes need."""
