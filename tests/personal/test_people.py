from unicodedata import normalize

import pytest

FORMS = """
    Zubornyák Zubornyáknak Zubornyákkal Zubornyákéknál ZUBORNYÁKOT zubornyáktól
    Zubornyak zubornyakhoz Zubornyák-féle Tacita Tacitát Tacitával tacitanak TACITÁÉ
    Zubornyákunk Tacitácska Tacitává Zubornyák-ügy Zubornyák's ZubornyákTacita
    Zuborny&aacute;k Zuborny%C3%A1k Zuborny=C3=A1knak Zuborny\\u00e1k
"""


@pytest.mark.parametrize("form", FORMS.split())
def test_a_name_found_once_is_found_in_every_form(hide, form):
    text = f"Erről {form} szólt. Ma {{Zubornyák Tacita}} ír."
    assert normalize("NFC", hide(normalize("NFD", text))) == hide(text)
    assert hide(text) == "Erről [PER-1] szólt. Ma [PER-1] ír."


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("Dobrics", "Dobriccsal"),
        ("Osváth", "Osváthtal"),
        ("Kress", "Kress-sel"),
        ("Zell", "Zellel"),
    ],
)
def test_assimilated_endings(hide, name, form):
    assert hide(f"Ma {{{name}}} jön, megyünk {form}.") == "Ma [PER-1] jön, megyünk [PER-1]."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Név: zubornyák tacita\nÁr: 5", "Név: [PER-1]\nÁr: 5"),
        ("Anyja neve: ZUBOR TACITA Lakcím: nincs", "Anyja neve: [PER-1] Lakcím: nincs"),
        ("Tanúk: Zubor Tacita, Pirx Xaver", "Tanúk: [PER-1], [PER-2]"),
        ("Feladó: Pirx Xaver <px@example.com>", "Feladó: [PER-1] <[EMAIL-1]>"),
        (
            "[10:02] pirx: jössz?\n[10:03] Te: pirxszel",
            "[10:02] [PER-1]: jössz?\n[10:03] Te: [PER-1]",
        ),
        ("Sorszám\tNév\tJegy\n1\tpirx xaver\tJeles", "Sorszám\tNév\tJegy\n1\t[PER-1]\tJeles"),
        ("Aláírta dr. Pirx és Zubor igazgató úr.", "Aláírta dr. [PER-1] és [PER-2] igazgató úr."),
        ("Üdvözlettel:\nPirx Xaver\nAlfa Kft.", "Üdvözlettel:\n[PER-1]\nAlfa Kft."),
        ("szólj a zubori dénesnek is", "szólj a [PER-1] is"),
        ("{Ügyintéző: Pirx Xaver\nZubor Tacita}", "Ügyintéző: [PER-1]\n[PER-2]"),
        ("Név (teljes)*: zubor de pirx\nNév:\n\nTux Ug", "Név (teljes)*: [PER-1]\nNév:\n\n[PER-2]"),
        ("<nev>Pirx Xaver</nev>\nNév - Zubor Ug", "<nev>[PER-1]</nev>\nNév - [PER-2]"),
        ("{Pirx Xaver}: Xa-\nvert, Pirx-\nügy", "[PER-1]: [PER-1], [PER-1]"),
        ("{Pirx Xaver} (xaverpirx85) és {Li Wei}, Linek", "[PER-1] ([PER-2]) és [PER-3], [PER-3]"),
        ("Ott volt {Pirx\nXaver} is.", "Ott volt [PER-1] is."),
    ],
)
def test_surroundings_show_a_name(hide, text, expected):
    assert hide(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Cég neve: Alfa Beta\nTermék neve: Gyors Porszívó\nNév: Alfa Beta Kft.",
        "Kedves Szülők!\nTisztelt Bíróság!\nEladó: Zöld Ág Bt.",
        "A Bolyai János Gimnázium a Petőfi Sándor utcában van.",
        "<b>Fontos</b>\n<div>szöveg</div>",
        "Szeretné, ha kissé jobban élek az évi keretből.",
    ],
)
def test_other_words_stay(hide, text):
    assert hide(text) == text


def test_an_ordinary_word_is_a_name_only_where_it_looks_like_one(hide):
    text = "Itt {Király Tacita}. A király nagy, de király úr és király tacita nem."
    assert hide(text) == "Itt [PER-1]. A király nagy, de [PER-1] úr és [PER-1] nem."


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("{Pirx Anna}, {Pirx Péter}, {Annát}, {Pirx Péternek}, {Peti}, {P. Anna}", "121221"),
        ("{Pirx} írt, {Pirx Anna}, {Pirx Péter}, majd {Pirxnek}", "1122"),
        ("{Pirx Péterné}, {Pirx Péter}, {Pirxnének}, {Pirx}", "1212"),
        ("{Pirxné Zubor Anna}, {Zubor Annát}, {Pirxné}, {Anna Zubor}", "1111"),
        ("{Pirx-Zubor Anna}, {Tux Ede}, {Zuborral}, {Pirx-Zubort}", "1211"),
        ("{Zubornak}, {Zuborral}, {Pirxtől}", "112"),
    ],
)
def test_one_person_has_one_identity(hide, text, numbers):
    assert "".join(filter(str.isdigit, hide(text))) == numbers


def test_a_title_inside_a_wifes_name_does_not_split_it(hide):
    text = "{Kovácsné} dr. {Halmos Rita} és dr. {Tar Ede} jött. {Halmos Ritát} várták."
    assert hide(text) == "[PER-1] és dr. [PER-2] jött. [PER-1] várták."


@pytest.mark.parametrize(
    "text",
    ["Egy „{}” nevű barátja.", "Ott {} néven ismerik.", "Ma: {} dr., mellék", "{} szds. írt"],
)
def test_the_word_after_an_unknown_name_shows_it(hide, text):
    assert hide(text.format("Zubor")) == text.format("[PER-1]")
