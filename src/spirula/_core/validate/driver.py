"""Runs the rule families over a module."""

from __future__ import annotations

from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target


def find_problems(module: Module, target: Target) -> list[Problem]:
    """Every independent error and warning in a module that comes straight from the reader."""
    return module.problems
