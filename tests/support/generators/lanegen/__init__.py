"""Random compute programs for many invocations, whose results depend on which lanes are where together.

They have descriptor arrays, waterfall loops, loops with divergent exits, subgroup operations, NonUniform indices
that travel, and float modes. `generator` makes a `program` tree. `glsl` and `raw` write it in two forms,
`evaluator` says what it computes, and `check` compares what `build` makes of both forms on lavapipe.

Without MaximallyReconvergesKHR the specification promises less than these programs rely on. They rely on what
Spirula promises and drivers do: lanes part at a branch, and meet again at its merge block and after a call.
"""
