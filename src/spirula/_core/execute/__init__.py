"""The interpreter, and the differential test of two modules that is built on it.

`program` decodes a module, `dispatch` schedules its invocations, and `machine` steps one of them. `verify` runs two
programs on inputs from `choosing` and hands what they did to `comparing`.
"""
