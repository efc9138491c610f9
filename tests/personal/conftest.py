import re

import pytest
import spacy

_TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "spacy_hudep.Tokenizer.v1"}}}


@pytest.fixture(scope="session")
def rules():
    """The component without a recognizer, so that no test depends on weights."""
    nlp = spacy.blank("hu", config=_TOKENIZER)
    nlp.add_pipe("hudep_personal_data")
    return nlp


@pytest.fixture(scope="session")
def hide(rules):
    """The text with placeholders. `{Kiss Anna}` stands for a person that the recognizer found."""

    def run(marked):
        text = re.sub("[{}]", "", marked)
        doc = rules.make_doc(text)
        found = enumerate(re.finditer(r"\{[^}]*\}", marked))
        bounds = [(it.start() - 2 * n, it.end() - 2 * n - 2) for n, it in found]
        doc.ents = [doc.char_span(*pair, "PER", alignment_mode="expand") for pair in bounds]
        for span in reversed(rules(doc).spans["personal"]):
            text = f"{text[: span.start_char]}[{span.id_}]{text[span.end_char :]}"
        return text

    return run
