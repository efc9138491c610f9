"""The `hudep_personal_data` component."""

from spacy.tokens import Doc

from ..personal.marking import SPANS_KEY, find_personal_data
from ..personal.register import Register


class PersonalData:
    """Sets `doc.spans["personal"]`. It has no weights, and each Doc is a document of its own."""

    def __call__(self, doc: Doc) -> Doc:
        doc.spans[SPANS_KEY] = find_personal_data(doc, Register())
        return doc
