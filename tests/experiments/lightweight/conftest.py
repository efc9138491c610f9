from itertools import product

import pytest
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs

# Tags and labels in the manner of the Szeged Dependency Treebank, which are not universal.
SENTENCE = """\
1\tA\ta\tDET\tT\tSubPOS=f\t2\tDET\t_\t_
2\t{0}\t{0}\tNOUN\tN\tCas=n\t3\tSUBJ\t_\t_
3\t{1}\t{1}\tVERB\tV\tPer=3\t0\troot\t_\t_
4\t{2}\t{2}\tNOUN\tN\tCas=a\t3\tOBJ\t_\t_
5\t.\t.\tPUNCT\tZ\t_\t3\tPUNCT\t_\t_

"""


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A folder with what `spacy convert` makes of a tiny treebank, as all three of its parts."""
    words = product(["kutya", "lány", "tanár"], ["keres", "lát"], ["almát", "vizet"])
    text = "".join(SENTENCE.format(*choice) for choice in words)
    folder = tmp_path_factory.mktemp("corpus")
    for part in ("train", "dev", "test"):
        DocBin(docs=conllu_to_docs(text, n_sents=4, no_print=True)).to_disk(
            folder / f"{part}.spacy"
        )
    return folder
