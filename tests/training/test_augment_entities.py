import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_hudep.annotations.copies import bare_copy
from spacy_hudep.training.augment_spelling import create_spelling_variants
from spacy_hudep.training.name_endings import inflect

NLP = spacy.blank("xx")


def augment(doc, **settings):
    [example] = create_spelling_variants(marks=0.0, **settings)(NLP, Example(bare_copy(doc), doc))
    return example.reference


@pytest.fixture
def doc():
    rows = (
        "Kis/PROPN/Nom/5/nsubj/B-PER Pál/PROPN/Nom/0/flat:name/I-PER a/DET//3/det/O "
        "Tisza/PROPN/Nom/5/obl/B-ORG Bankkal/PROPN/Ins/3/flat:name/I-ORG tárgyalt/VERB//5/ROOT/O "
        "kedden/NOUN/Sup/5/obl/O ,/PUNCT//9/punct/O Pálnak/PROPN/Dat/9/obl/B-PER "
        "sikerült/VERB//5/conj/O"
    )
    columns = zip(*(row.split("/") for row in rows.split()), strict=True)
    words, pos, cases, heads, deps, ents = map(list, columns)
    morphs, heads = [case and f"Case={case}" for case in cases], list(map(int, heads))
    doc = Doc(NLP.vocab, words, pos=pos, morphs=morphs, heads=heads, deps=deps, ents=ents)
    doc.spans["finer"] = [Span(doc, 3, 5, "ORG"), Span(doc, 6, 7, "DATE")]
    return doc


@pytest.mark.parametrize(
    "forms",
    [
        "Anna Ins Annával",
        "Gábor Ins Gáborral",
        "Kovács Ins Kováccsal",
        "Kiss Ins Kiss-sel",
        "Péter Acc Pétert",
        "Győr All Győrhöz",
        "Szolnok Acc Szolnokot",
        "Pest Sup Pesten",
        "Oslo Ine Oslóban",
        "Judit Dat Juditnak",
        "OTP Ade OTP-nél",
        "MTA Acc MTA-t",
        "MSZ Ins MSZ-vel",
        "Google Ins Google-lal",
        "Kft. Abl Kft.-től",
    ],
)
def test_names_take_their_endings(forms):
    name, case, expected = forms.split()
    assert inflect(name, case) == expected


def test_a_swapped_name_keeps_its_case_tree_and_spans(doc, tmp_path):
    for name in ("companies", "institutions", "clubs", "bands"):
        (tmp_path / f"{name}.txt").write_text("Első Hazai Malom\n", "utf-8")
    for name, line in {"people": "Tar Ede", "surnames": "Tar", "given_names": "Ede"}.items():
        (tmp_path / f"{name}.txt").write_text(line)
    for name in ("nicknames", "characters"):
        (tmp_path / f"{name}.txt").write_text("Ede")
    new = augment(doc, swapped_names=1.0, name_lists=str(tmp_path))
    assert new.text.startswith("Tar Ede az Első Hazai Malommal tárgyalt kedden , Edének sikerült")
    assert [(e.text, e.label_) for e in new.ents][1] == ("Első Hazai Malommal", "ORG")
    assert [token.head.i for token in new] == [6, 0, 3, 6, 3, 3, 6, 6, 10, 10, 6]
    assert [token.morph.get("Case") for token in new[3:6]] == [["Nom"], ["Nom"], ["Ins"]]
    assert [span.text for span in new.spans["finer"]] == ["Első Hazai Malommal", "kedden"]


def test_wrapping_changes_only_whitespace(doc):
    long = Doc.from_docs([doc] * 8)
    inside_names = 0
    for seed in range(10):
        new = augment(long, wrapped=1.0, seed=seed)
        assert "\n" in new.text and new.text.replace("\n", " ") == long.text
        assert [e.text.replace("\n", " ") for e in new.ents] == [e.text for e in long.ents]
        assert [(t.text, t.head.text) for t in new if not t.is_space] == [
            (t.text, t.head.text) for t in long
        ]
        inside_names += any("\n" in entity.text for entity in new.ents)
    assert inside_names


def test_joined_lines_keep_their_entities_apart():
    words, starts = ["Anna", "\n", "Ede", "\n\n", "Ida"], [True, False, True, False, True]
    doc = Doc(NLP.vocab, words, sent_starts=starts, ents=["B-PER", "O", "B-PER", "O", "B-PER"])
    variants = [augment(doc, joined_lines=1.0, seed=seed) for seed in range(10)]
    assert {len(list(variant.sents)) for variant in variants} == {2, 3}
    assert all(len(variant.ents) == 3 for variant in variants)


def test_only_people_are_recased(doc):
    texts = {augment(doc, recased_people=1.0, seed=seed).text[:23] for seed in range(10)}
    assert texts == {"KIS PÁL a Tisza Bankkal", "kis pál a Tisza Bankkal"}


def test_a_name_without_a_case_stays(tmp_path):
    (tmp_path / "people.txt").write_text("Anna\n")
    doc = Doc(NLP.vocab, ["Pál"], pos=["PROPN"], morphs=["Number=Sing"], ents=["B-PER"])
    assert augment(doc, swapped_names=1.0, name_lists=str(tmp_path)).text == doc.text
