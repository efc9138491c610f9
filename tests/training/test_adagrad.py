import numpy
from thinc.api import Linear, registry


def test_steps_follow_the_formula():
    optimizer = registry.optimizers.get("spacy_hudep.AdaGrad.v1")(0.1, eps=1e-6)
    model, rng = Linear(3, 2).initialize(), numpy.random.default_rng(0)
    expected, squares = model.get_param("W").copy(), 1e-6
    for _ in range(3):
        gradient = rng.normal(size=(3, 2)).astype("float32") * numpy.float32([1, 0])
        squares = squares + gradient**2
        expected -= 0.1 * gradient / numpy.sqrt(squares)
        model.inc_grad("W", gradient)
        model.finish_update(optimizer)
        numpy.testing.assert_allclose(model.get_param("W"), expected, atol=1e-6)
        assert not model.get_grad("W").any()
