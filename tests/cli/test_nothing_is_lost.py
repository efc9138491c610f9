"""Every record reaches the output, and no finished work or earlier file is thrown away."""

import gzip
import json
import os
import re
import tracemalloc
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_hudep.formats import annotate, passages
from tests.stand_in import table, validation_errors

SENTENCE = "Kiss Anna Szegeden lakik. "


def save(name, text):
    Path(name).write_bytes(text.encode("utf-8", "surrogateescape"))
    return name


def strict_json(text):
    return json.loads(text, parse_float=str, parse_constant=pytest.fail)


def comments(conllu, name):
    return re.findall(f"^# {name} = (.*)", conllu, re.MULTILINE)


def read_shards(folder):
    shards = [DocBin().from_disk(path) for path in sorted(Path(folder).iterdir())]
    return [doc for shard in shards for doc in shard.get_docs(spacy.Vocab())]


def test_an_empty_text_keeps_its_place_and_fields(hudep):
    texts = ["null", '"Esik."', '""', "NaN", '" \\n"']
    save("a.jsonl", "".join(f'{{"id": {n}, "text": {text}}}\n' for n, text in enumerate(texts)))
    fields = [f'{{"id": {number}}}' for number in range(5)]
    conllu = hudep("parse", "a.jsonl")
    assert comments(conllu, "meta") == fields and validation_errors(conllu) == ""
    records = list(map(json.loads, hudep("parse", "a.jsonl", "--to", "jsonl").splitlines()))
    assert [len(record["sentences"]) for record in records] == [0, 1, 0, 0, 0]
    assert records[0] == {"id": 0, "text": "", "sentences": [], "entities": []}
    hudep("parse", "a.jsonl", "-o", "out.spacy")
    assert [doc.user_data["meta"] for doc in read_shards("out.spacy")] == fields


def test_numbers_come_out_as_they_were_written(hudep):
    save("a.jsonl", '{"n": [1e400, -1E-400, {"m": 0.10000000000000000001}, NaN], "text": "Esik."}')
    expected = ["1e400", "-1E-400", {"m": "0.10000000000000000001"}, None]
    assert strict_json(hudep("parse", "a.jsonl", "--to", "jsonl"))["n"] == expected
    assert strict_json(*comments(hudep("parse", "a.jsonl"), "meta")) == {"n": expected}
    hudep("parse", "a.jsonl", "-o", "out.spacy")
    assert strict_json(read_shards("out.spacy")[0].user_data["meta"]) == {"n": expected}


@pytest.mark.parametrize("name", ["out.conllu", "out.jsonl.gz", "out.html", "out.spacy"])
def test_a_late_failure_keeps_the_finished_part_and_names_it(hudep, name):
    def read(path):
        if Path(path).is_dir():
            return [doc.text for doc in read_shards(path)]
        return (gzip.decompress if path.endswith(".gz") else bytes)(Path(path).read_bytes())

    hudep("parse", save("a.jsonl", '{"text": "Esik."}\n'), "-o", name)
    whole = read(name)
    save("a.jsonl", '{"text": "Esik."}\n{"text": ')
    for kept in (name.replace("out", "out.partial"), name.replace("out", "out.partial2")):
        assert hudep("parse", "a.jsonl", "-o", name).startswith("hudep: a.jsonl:2:")
        assert hudep.errors.endswith(f"{kept}\n")
        assert read(name) == whole
        assert read(kept) == (
            whole.removesuffix(b"</body>\n</html>\n") if "html" in name else whole
        )


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs /dev/fd")
def test_a_descriptor_is_appended_to(hudep):
    expected = hudep("parse", save("a.txt", "Esik."))
    assert hudep("parse", "a.txt", "-o", "/dev/stdout") == expected
    with open(save("log", "earlier\n"), "a") as log:
        os.symlink(f"/dev/fd/{log.fileno()}", "link")
        hudep("parse", "a.txt", "-o", "link")
        print("later", file=log)
    assert Path("log").read_text("utf-8") == f"earlier\n{expected}later\n"


def test_sentence_ids_never_repeat(hudep):
    save("a.txt", "Esik. Fúj.\n\nHavazik.")
    save("a.conllu", hudep("parse", "a.txt"))
    save("b.conllu", table("# sent_id = hír", "1 Ő _ _ _ _ _ _ _ _", "", "1 Te _ _ _ _ _ _ _ _"))
    assert comments(hudep("parse", "a.conllu", "b.conllu"), "sent_id")[:4] == [
        *["1-1", "1-2", "2-1", "hír"]
    ]
    for names in (["a.conllu", "a.conllu", "b.conllu", "b.conllu"], ["a.txt", "a.conllu", "a.txt"]):
        output = hudep("parse", *names)
        identifiers = comments(output, "sent_id")
        assert len(set(identifiers)) == len(identifiers) > 8
        assert validation_errors(output) == ""


def test_a_long_record_is_analysed_in_pieces_and_stays_one_record(hudep, monkeypatch):
    texts = ["Esik.", SENTENCE * 9 + "\ud83d" + " " * 200, SENTENCE * 5, "Fúj."]
    records = [{"start": 1, "n": 0.5, "body": text} for text in texts]
    arguments = [save("a.jsonl", "\n".join(map(json.dumps, records))), "--text-field", "body"]
    whole = hudep("parse", *arguments, "--to", "jsonl")
    monkeypatch.setattr(passages, "LONGEST_PASSAGE", 70)
    monkeypatch.setattr("spacy_hudep.cli.parse.BATCH_SIZE", 150)
    joined = hudep("parse", *arguments, "--to", "jsonl")
    assert joined != whole
    assert list(map(json.loads, joined.splitlines())) == list(map(json.loads, whole.splitlines()))
    conllu = hudep("parse", *arguments)
    assert conllu.count("# newdoc") == 4 and validation_errors(conllu) == ""
    hudep("parse", *arguments, "-o", "out.spacy")
    assert [len(doc.text) for doc in read_shards("out.spacy")] == list(map(len, texts))


def test_a_long_record_needs_little_memory_for_each_character(hudep, monkeypatch):
    for module in (passages, annotate):
        monkeypatch.setattr(module, "LONGEST_PASSAGE", 1000)
    monkeypatch.setattr("spacy_hudep.cli.parse.BATCH_SIZE", 1000)

    def peak(repeats):
        save("a.jsonl", json.dumps({"text": "Ma is esik az eső. " * repeats}))
        tracemalloc.start()
        hudep("parse", "a.jsonl", "-o", "out.jsonl")
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    hudep("parse", save("a.txt", "Esik."))
    assert (peak(1200) - peak(200)) / 19_000 < 20


def test_gzip_in_and_out(hudep):
    expected = hudep("parse", save("a.csv", "text\nEsik.\n"), "--to", "jsonl")
    Path("a.csv.gz").write_bytes(packed := gzip.compress(Path("a.csv").read_bytes()))
    hudep("parse", "a.csv.gz", "-o", "out.jsonl.gz")
    assert gzip.decompress(Path("out.jsonl.gz").read_bytes()).decode() == expected
    for damaged in (packed[:-9], b"text"):
        Path("a.csv.gz").write_bytes(damaged)
        assert re.match(r"hudep: a.csv.gz:\d: not gzip data", hudep("parse", "a.csv.gz"))


def test_conllu_plus_keeps_its_own_columns(hudep):
    rows = ["# global.columns = FORM UPOS CONLL:NER", "Anna PROPN B-PER", "#\tSYM\t_", ""]
    output = hudep("parse", save("a.conllup", table(*rows)), "--keep-tags")
    assert [line.split("\t")[1::2] for line in output.splitlines()[2:4]] == [
        ["Anna", "PROPN", "_", "root", "CONLL:NER=B-PER"],
        ["#", "SYM", "_", "nmod:att", "_"],
    ]
    assert validation_errors(output) == ""


def test_a_decoding_error_names_the_option(hudep):
    assert "--encoding" in hudep("parse", save("a.txt", "\udce9l"))


def test_the_page_shows_features(hudep):
    page = hudep("parse", save("a.txt", "Van 3 alma."), "--to", "html")
    assert re.findall('class="features"[^>]*>([^<]*)', page) == ["Number=Sing", "NumType=Card"]
