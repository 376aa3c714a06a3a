"""Checks of the interpreter that both the tests and the long runs use."""

import spirula


def assert_expected_words(case):
    job = dict(case.expected["run"])
    expected = job.pop("expect", {})
    buffers = spirula.run(case.module, target_env=case.env, **job).buffers
    for key, words in expected.items():
        found = [None if want is None else got for want, got in zip(words, buffers[key], strict=True)]
        assert found == words, f"{case}: buffer {key}"
