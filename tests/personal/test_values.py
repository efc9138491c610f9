import re

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Span

# Each line has its one value between angle quotes.
CASES = {
    "PHONE": """
        Hívj: «+36 30 555 0147», köszi.
        a «06-1-555-0147-es» számon
        este «(06 62) 555-014» jó
        vagy «0036205550147» is
        esetleg «70/555-01-47» délután
        Bécsben «+43 664 555 0147» él
        tel. «555 0147»
        elírva «06 30 555 01479»
        így «+36—30—555—0147» is
        így «＋３６ ３０ ５５５ ０１４７» is
        így «06_30_555_0147» is
        Kassán «+421 905 555 014» él
        Telefon 2: «555 0147»
        Tel. sz.: «555 0147»
        telefonsz. «555 0147»
        T: «555 0147»
    """,
    "ID": """
        TAJ: «123 456 789»
        a tajszámom «12345678» volt
        csak ennyi: «012-345-678»
        adóazonosító jele «8 123 456 789»
        itt «8123456780» áll
        az Alfa Bt. («12345678-2-41») fizet
        a «123456AB» számú igazolvány
        szig. sz.: «123456 ab»
        útlevélszám: «X1Y23Z456»
        nálam van a «BD1234567»
        ide: «11111111-22222222-33333333-ra»
        számlaszám: «1111111 22222222»
        oda «HU00 1111 1111 2222 2222 0000 0000» kell
        oda «DE89370400440532013000» kell
        az «ABC-123» előzött
        az «AA BC-123-as» előzött
        rendszáma «abc 123» volt
        a «TOP-123» rendszámú autó
        TAJ (9 jegy): «223456789»
        TAJ kód: «223456789»
        a TAJ-kártyám száma «223456789»
        Mi a TAJ száma? Megvan, ez az: «223456789»
        TAJ: «223, 456, 789»
        Adószám: «1,23457E+10»
        az Alfa Bt. («12345678–2–41») fizet
        ide: «11773016/11111018»
        ide: «1177 3016 1111 1018»
        oda «MT84 MALT 0110 0001 2345 MTLC AST0 01S» kell
        ezzel «3782 822463 10005» fizet
        itt «18002031235» áll
        a régi «AB-I 123456» lejárt
    """,
    "EMAIL": """
        írj az «a.b+c@posta.example.hu-ra» ma
        ide: «anna (kukac) example (pont) hu»
        ide «pirx pont x kukac example pont com» írj
        ide «o'pirx@example,com» írj
        ide «pirx%40example.com» írj
        ide «pirx&#64;example.com» írj
    """,
    "BIRTHDATE": """
        szül.: Eger, «1980. 02. 03.»
        Születési idő: «03/02/1980»
        «1980. február 3-án» született
        szul: «80.2.3»
        születési dátum: «19800203»
        Szül.: Budapest, 13. kerület, «1980.02.03»
        (sz. «1934.12.06»)
        Date of birth: «February 3, 1980»
        DOB: «02/23/1980»
        «1980. február harmadikán» született
        «1980-as» születésű
        «1980. május 3-án», Egerben született
        világra jött «2024. 03. 10-én»
        «1980. év május hó 3. napján» látta meg a napvilágot
        «ezerkilencszáznyolcvan május harmadikán» születtem
        «1980 karácsonyán» született
        nála «2020. 01. 20.» a születési idő
        most 44 éves («1980.01.21»)
        Szül.: «1 9 8 0 . 0 5 . 0 3»
    """,
    "ADDRESS": """
        itt: «1011 Budapest, Alma utca 3. II. em. 4.» lakik
        a «Vác, Petőfi Sándor u. 3/B» alatt
        gyere a «körte utca 12» elé
        ide: «H-6720 Szeged, Pf. 12»
        Lakcím: «Kisfalu, Zártkert 0123»
        ott: «Pécs, Október 6. tér 4., 7625»
        Londonban: «10 Elm Road, Leeds LS1 2AB»
        itt: «9400 Sopron, Várkerület 12» lakik
        itt: «6720 Szeged, Alma utca» lakik
        itt: «Almautca 12, harmadik emelet 2» lakik
        az «Alma utcában, a 12-es» szám alatt
        a «Március 15. tér 2» alatt
        Lakcím: «Kisfalu, Alma utca»
        Házszám: «12»
    """,
}
LINES = [(kind, line.strip()) for kind, it in CASES.items() for line in it.strip().splitlines()]


@pytest.mark.parametrize(("kind", "line"), LINES)
@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_values_however_they_are_written(hide, kind, line, space):
    before, value, after = re.split("[«»]", line)
    hidden = hide(before + value.replace(" ", space) + after)
    assert hidden.replace("].", "]") == f"{before}[{kind}-1]{after}"


@pytest.mark.parametrize(
    "text",
    [
        "Rendelésszám: 8123456780, az ára 112 345 678 Ft, a 4500218877-es rendelés.",
        "A Ptk. 6:48. §-a, a 2013. évi V. törvény és a 20/2024. (IV. 9.) rendelet.",
        "A 2.Pf.20.556/2023/7. számú ítélet, kelt 2024. 06. 12. 10:30, ISO 900, HUF 500.",
        "A döntés 2020. május 3-án született. Az út 2 órás, a díj 30 500 000.",
        "A rendelet 2019. május 3-án született. Az ötlet 2015-ben született.",
        "A telefon 129990 volt, a mobilt 250100-ért adták. Elérhető 8.00-16.00 között.",
        "A lakosság 112 345 678 fő, ebből 250-3000 jön. EUR 123 456 789, 20240101-20241231.",
        "A III-344. cikk, a GDPR 679, a lodash@4.17.21 és 5000 Ft, Alma 3 db.",
        "Cím: Éves jelentés 2024\nA film címe: Gyorsan 7\nA tér 3 oldala. A Váci út 3 sávos.",
        "Váci utca: szép hely\nVáros: Eger\nEmelet: 3",
        "Név: ........\n\nKelt Egerben\nHázszám: ____\nKérjük kitölteni",
    ],
)
def test_other_numbers_stay(hide, text):
    assert hide(text) == text


def test_a_header_labels_its_column(hide):
    text = "Tétel;Született;TAJ\r\n555666778;2020.01.02;555666771\r\n"
    assert hide(text) == "Tétel;Született;TAJ\r\n555666778;[BIRTHDATE-1];[ID-1]\r\n"


@pytest.mark.parametrize(
    ("layout", "values"),
    [
        ("Név      TAJ        Született\n-        {}  {}", ["555666771", "2020.01.02"]),
        ('TAJ;Más;Született\n"{}";"a;b";{}', ["555666771", "2020.01.02"]),
        ("TAJ\tSzületett\tMás\n{}\t{}", ["555666771", "2020.01.02"]),
        ("<td>TAJ</td><td>{}</td><td>Szül. nap</td><td>{}</td>", ["555666771", "3"]),
        ("TAJ:  \r\n  {}\r\nSzül.:\t{}", ["555-\r\n666-771", "1.2.1980"]),
    ],
)
def test_a_field_is_read_in_any_layout(hide, layout, values):
    assert hide(layout.format(*values)) == layout.format("[ID-1]", "[BIRTHDATE-1]")


@pytest.mark.parametrize(
    "layout",
    [
        "{Tar Ede}; Eger; «1965.07.23»; 85 000 Ft",
        "{Tar Ede}\tfiú\t«2020.06.30»\nVizsgálat: 2024.01.18",
        "{Tar Ede} («1938» – 2021) tanár volt.",
        "{Tar Ede} * «1941.06.09» † 2022.09.03",
        "{Ede} «1942. április 6-án», {Pál} pedig «1946. május 3-án» született.",
        "Szülinapok\n{Ede} – «2020.03.02»\n{Pál} – «2020.05.24»",
        "Mikor született?\n{Ede}: «19880914»",
        "{Tar Ede} «1975. május 3-án» született Pécsett, 1998. június 9-én diplomázott.",
        "{Tar Ede} «1975-ben» született, 1998-ban diplomázott.",
        "Én «1975-ben» születtem, a fiam «2003-ban».",
        "A lányom «2015-ben» született, «2017-ben» a fiam.",
        "Név;Belépés;Született\n{Tar Ede};2005.03.01;«1969.11.02»",
        "Név: {Tar Ede}\n\n\n2005.03.01\n\n\nSzületési dátum: «1969.11.02»",
        "Név;Születési hely;Dátum\n{Tar Ede};Eger;«1969.11.02»",
        "Név;Született;Gyermek;Dátum\n{Tar Ede};«1969.11.02»;{Tar Pál};«2005.03.01»",
        "{Tar Ede} 1991. május 3-án költözött el, és 1995.04.01 óta nyugdíjas.",
        "{Tar Ede} (1998–2002) volt az elnök.\n{Pál}\tesküvő\t2025.06.07",
    ],
)
def test_a_date_beside_a_person_is_told_by_its_place(hide, layout):
    hidden = re.sub(r"\[BIRTHDATE-\d\]", "«»", hide(re.sub("[«»]", "", layout)))
    assert re.sub(r"\[PER-\d\]", "{}", hidden) == re.sub("(?<=[«{])[^»}]+", "", layout)


@pytest.mark.parametrize(
    ("date", "is_same"),
    [
        ("1980-01-12", True),
        ("12/01/1980", True),
        ("1980. I. 12", True),
        ("1980. év jan. hó 12. napján", True),
        ("1980. június 12", False),
        ("1980. 11. 2", False),
    ],
)
@pytest.mark.parametrize("birth", ["1980. január 12", "1980. 1. 12"])
def test_a_birth_date_is_hidden_in_its_other_spellings(hide, birth, date, is_same):
    hidden = hide(f"Született: {birth}\nA naptárban {date} volt.")
    assert birth not in hidden
    assert (date not in hidden) == is_same
    assert hidden.count("[BIRTHDATE-1]") == 1 + is_same


def test_a_record_without_a_header_loses_its_long_numbers(hide):
    hidden = hide("{Tar Ede}\t1980.03.19\t555666771\t12500000\n555666772")
    assert hidden == "[PER-1]\t[BIRTHDATE-1]\t[ID-1]\t12500000\n555666772"


def test_a_label_covers_the_list_under_it(hide):
    assert hide("TAJ-számok:\n- 555666771\n- 555666772") == "TAJ-számok:\n- [ID-1]\n- [ID-2]"


def test_a_place_beside_an_address_is_its_town(rules):
    doc = rules.make_doc("Eger, 3300 Alma utca 3; majd a Körte utca 4.\nVác\n2600")
    doc.ents = [Span(doc, it.i, it.i + 1, "LOC") for it in doc if it.text in ("Eger", "Vác")]
    found = [span.text for span in rules(doc).spans["personal"]]
    assert found == ["Eger, 3300 Alma utca 3", "Körte utca 4.\nVác\n2600"]


def test_a_value_keeps_its_identity_and_needs_its_label_once(hide):
    text = "Ez: 555666771. TAJ: 555 666 771. Hívj: +36 30 555 0147, 06305550147, 06305550148."
    assert hide(text) == "Ez: [ID-1]. TAJ: [ID-1]. Hívj: [PHONE-1], [PHONE-1], [PHONE-2]."


PIECES = re.findall(
    r"\S+", "Név: dr. Anna né Kft. utca TAJ szül. úr , . - / ( ) @ + < > : 06 1 30 1980 123456 AB a"
) + ["&amp;", "%C3%A1", "\\n", "\\u00e1", "-\n", "Házszám:", "Cím:", "1011 Eger, ", "ab"]


@given(
    st.lists(st.sampled_from([*PIECES, *"   \n\t\r\u0301\u200bİß"]) | st.characters(codec="utf-8"))
)
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_text_gives_ordered_spans_and_a_second_run_changes_nothing(rules, pieces):
    def spans(doc):
        return [(span.start, span.end, span.id_) for span in doc.spans["personal"]]

    doc = rules("".join(pieces))
    first = spans(doc)
    bounds = [bound for start, end, _ in first for bound in (start, end)]
    assert bounds == sorted(bounds) and spans(rules(doc)) == first


def test_the_component_is_saved_with_a_pipeline(rules, tmp_path):
    rules.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("TAJ: 123 456 789")
    assert doc.spans["personal"][0].label_ == "ID"
