import spacy
from spacy.training import Example

from tests.toy import ENCODER, train


def test_spans_are_learned_beside_entities_and_unmarked_docs_teach_nothing():
    nlp = spacy.blank("hu")
    model = {"@architectures": "spacy_hudep.EntityCRF.v1", "tok2vec": ENCODER}
    nlp.add_pipe("hudep_spans", config={"model": model, "spans_key": "finer"})
    text = "Anna jövő kedden fizet száz forintot."
    spans = {"finer": [(5, 16, "DATE"), (10, 16, "DAY"), (23, 36, "MONEY")]}
    marked = Example.from_dict(nlp.make_doc(text), {"spans": spans})
    train(nlp, [marked, *(Example.from_dict(nlp.make_doc(text), {}) for _ in range(3))])
    preset = nlp.make_doc(text.replace("jövő ", "jövő\n"))
    preset.ents = [preset.char_span(10, 16, "OTHER")]
    empty, doc = nlp.pipe(["", preset])
    assert len(empty.spans["finer"]) == 0
    found = [(span.text, span.label_) for span in doc.spans["finer"]]
    assert found == [("jövő\nkedden", "DATE"), ("száz forintot", "MONEY")]
    assert [entity.label_ for entity in doc.ents] == ["OTHER"]
    assert nlp.evaluate([marked])["spans_finer_p"] == 1
