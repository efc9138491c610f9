from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_hudep.corpora.attested_tables import write_tables


def test_the_tables_hold_what_the_sources_attest(tmp_path):
    words, lemmas = ["álltak", "ér", "rántotta"], ["áll", "ér", "ránt"]
    doc = Doc(Vocab(), words, pos=["VERB"] * 3, lemmas=lemmas)
    DocBin(docs=[doc]).to_disk(tmp_path / "tagged.spacy")
    (tmp_path / "text").write_text("Fennálltak, kis-kapu, kiskapu, dél-olasz, hosszú.", "utf-8")
    (tmp_path / "dic").write_text("3\nkő/12\t7\njegygyűrű\nhazaér/3\n", "utf-8")
    write_tables(tmp_path / "tagged.spacy", tmp_path / "text", tmp_path / "dic", tmp_path)
    tables = {file.stem: file.read_text("utf-8").split() for file in tmp_path.glob("*.txt")}
    assert tables == {
        "letters": ["_kő_", "gygyű", "gyűrű", "ygyűr", "yűrű_"],
        "seams": ["dél-ola", "egy+gyű"],
        "verbs": ["fenn+áll"],
    }
