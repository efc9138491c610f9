import numpy
import pytest
import spacy
from thinc.api import fix_random_seed

from spacy_hudep.models.morphology_embed import build_morphology_embed_v1
from spacy_hudep.models.scaled import build_scaled_v1


def test_output_and_gradient_are_scaled():
    fix_random_seed(0)
    docs = list(spacy.blank("hu").pipe(["egy meg egy", "meg kettő"]))
    embed = build_morphology_embed_v1(form_width=3)
    model = build_scaled_v1(embed, 0.25).initialize(X=docs)
    Ys, backprop = model.begin_update(docs)
    assert numpy.allclose(numpy.vstack(Ys), numpy.vstack(embed.predict(docs)) / 4)

    dYs = [numpy.random.normal(size=Y.shape).astype("f") for Y in Ys]
    backprop(dYs)
    (table,) = embed.layers
    step = numpy.random.normal(size=table.get_param("E").shape).astype("f")
    table.set_param("E", table.get_param("E") + step)
    change = numpy.vdot(numpy.vstack(model.predict(docs)) - numpy.vstack(Ys), numpy.vstack(dYs))
    assert change == pytest.approx(numpy.vdot(step, table.get_grad("E")), abs=1e-4)
