import pytest


def sampled(cases, quick):
    """Parameters for a sweep. The quick run has only the `quick` ones; --full has them all."""
    assert set(quick) <= set(cases)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.full,
        )
        for case in cases
    ]
