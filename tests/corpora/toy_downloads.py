"""A few sentences of our own, in the files and formats of each public corpus."""

import json
import tarfile
from hashlib import sha256
from zipfile import ZipFile

from tests.corpora.toy_dictionary import PARADIGMS

TREE = """\
1 {name} {name} PROPN _ Case=Nom|Number=Sing 2 nsubj _ _
2 megnyerte meg+nyer VERB _ _ 0 root _ _
3 2+1-re 2+1 NUM _ _ 2 obl _ SpaceAfter=No
4 . . PUNCT _ _ 2 punct _ _

"""
NAMES = """\
Nagy Nagy PROPN [/N] Case=Nom|Number=Sing B-PER Nagy
Éva Éva PROPN [/N][Nom] Case=Nom|Number=Sing I-PER Éva
orvos orvos NOUN [/N][Nom] Case=Nom|Number=Sing V orvos
volt van VERB [/V][Pst.NDef.3Sg] _ O van
. . PUNCT [Punct] _ O .

"""
ARCS = "3|nsubj+1|flat:name+0|root+3|cop+3|punct"
OPEN = """\
izgató izgató ADJ [/Adj][Nom] _ O izgató
jót jó ADJ [/Adj][Acc] _ O jó

"""
EVERYDAY = ["Fúj-e?", "Kalapod volt.", *(f"Ez a {n}. nap." for n in range(40))]
SITTING = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><u><note>ELNÖK:</note>
<seg>Ez {year}. A híd</seg><kinesic><desc>Zaj.</desc></kinesic><seg>elkészült</seg>
<seg>, átadtuk.</seg><seg>Köszönöm
 a szót.</seg></u></TEI>"""


def write_columns(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = text.replace(" ", "\t")
    path.write_text(text.replace("+", " ") if path.suffix == ".tsv" else text, encoding="utf-8")


def plain(sentence):
    return "".join(f"{word} {word} X [/X] _ O {word}\n" for word in sentence.split()) + "\n"


def onto(sentence):
    """From words written as `form` or `form/B-TYPE`."""
    pairs = (word.partition("/") for word in sentence.split())
    return "".join(f"{form} {code or 'O'}\n" for form, _, code in pairs) + "\n"


def number(line):
    return sha256(line.encode()).hexdigest()[:10]


def write_downloads(root):
    for part, name in {"train": "Anna", "dev": "Béla", "test": "Cili"}.items():
        for prefix in ("UD_Hungarian-Szeged/hu_szeged", "UD_Turkish-IMST/tr_imst"):
            write_columns(root / f"{prefix}-ud-{part}.conllu", TREE.format(name=name) * 11)
    data = root / "NYTK-NerKor" / "data"
    leaks = plain("ESIK !") + plain("Havazik .") + plain("Cili megnyerte 2 + 1-re .")
    write_columns(data / "train/news/a.conllup", NAMES * 60 + leaks + NAMES * 60)
    write_columns(
        data / "train/news/b.conllup", plain("Fúj május-júniusban .") + OPEN + plain("Dörög")
    )
    write_columns(
        data / "devel/news/c.conllup", plain("Esik .") + NAMES.replace("Éva", "Ida") * 120
    )
    write_columns(data / "test/web/d.conllup", plain("Havazik ."))
    data = root / "NYTK-NerKor-Cars-OntoNotesPP" / "data"
    spans = onto("Fúj május/B-DATE -/I-DATE júniusban/I-DATE .") + onto("ESIK .")
    write_columns(data / "train__news__morph__b.conllup", spans)
    cars = onto("Egy Trabant/B-CAR két/B-DUR percig/I-DUR X1/B-ID")
    write_columns(data / "devel__cars__d.conllup", cars)
    write_columns(data / "test__cars__t.conllup", onto("Dörög !"))
    (root / "CLARIN_ParlaMint_HU").mkdir()
    with ZipFile(root / "CLARIN_ParlaMint_HU" / "ParlaMint-HU.TEI.zip", "w") as archive:
        for year in (2020, 2019):
            archive.writestr(f"TEI/ParlaMint-HU_{year}-03-02.xml", SITTING.format(year=year))
    texts = {"OPUS-MT-testsets/testsets/eng-hun/a.hun": "\n".join([*EVERYDAY, "Esik?"] * 2)}
    for part in ("train", "dev", "test"):
        texts[f"HuRTE/data/rte_{part}.json"] = json.dumps([{"premise": "Fagy. Havazik! Olvad."}])
        texts[f"HuSST/data/sst_{part}.json"] = json.dumps([{"Sent": "Unalmas  film."}])
    texts["2022SegmentationST/data/hun.word.dev.tsv"] = (
        "bokrok\tbokor @@ok\t100\nírva\tír @@va\t100\nírnok\tír @@nok\t010\n"
    )
    passage = "Cím\n\nA hód fát rág ki. Csonka mondat. A vidra halat fog ki."
    texts["q.jsonl"] = json.dumps({"question": {"choices": [{"para": passage}]}})
    for path, text in texts.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    exams = root / "exams-qa/data/exams/cross-lingual/with_paragraphs"
    exams.mkdir(parents=True)
    for part in ("train", "dev"):
        with tarfile.open(exams / f"{part}_hu_with_para.jsonl.tar.gz", "w:gz") as archive:
            archive.add(root / "q.jsonl")


def write_labels(data):
    """What the folder `data` has for those sentences."""
    labels = {
        "train/news.tsv": f"a 1 {ARCS}\na 61 0|root+1|punct\n\nb 2 2|amod:att+0|root\n",
        "train/everyday.tsv": f"tatoeba {number(EVERYDAY[0])} 0|root+1|advmod:que+1|punct\n",
        "dev/news.tsv": f"c 2 {ARCS}\n",
        "choices/participles.tsv": "izgató participle\n",
        "choices/train/news.tsv": "b 2 2 NOUN Case=Acc|Number=Sing 1\n",
    }
    for path, text in labels.items():
        write_columns(data / "treebank" / path, text)
    (data / "paradigms.json").write_text(json.dumps(PARADIGMS))
