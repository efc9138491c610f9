import numpy
from thinc.api import Adam

from spacy_hudep.training.adam import build_lazy_adam_v1


def test_it_is_thincs_adam_on_used_rows_and_leaves_the_others():
    random = numpy.random.default_rng(0)
    ours = random.normal(size=(4, 6)).astype("float32")
    theirs, unused = ours[:3].copy(), ours[3].copy()
    lazy, dense = build_lazy_adam_v1(0.01, L2=0.1), Adam(0.01, beta2=0.98, L2=0.1)
    for _ in range(5):
        gradient = random.normal(size=(4, 6)).astype("float32")
        gradient[3] = 0
        theirs, _ = dense((0, "W"), theirs, gradient[:3].copy())
        ours, gradient = lazy((0, "W"), ours, gradient)
        assert not gradient.any()
    numpy.testing.assert_allclose(ours[:3], theirs, atol=1e-4)
    assert numpy.array_equal(ours[3], unused)
