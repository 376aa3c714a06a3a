"""The test rig: oracles, the judge of cases, and program generators."""
