"""The interpreter.

`program` decodes a module, `dispatch` schedules its invocations, and `machine` steps one of them.
"""
