import pytest

from spacy_hudep.corpora.spacing import restore_spaces


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("Ha jössz , hozz ( friss ) kenyeret !", "Ha jössz, hozz (friss) kenyeret!"),
        ('A " kék " és a " zöld " ház .', 'A "kék" és a "zöld" ház.'),
        ("Azt írta : „ Nem . ”", "Azt írta: „Nem.”"),
        ("„ Ki az ? “ kérdi .", "„Ki az?“ kérdi."),
        ('Így ért véget . "', 'Így ért véget."'),
        ("– Jössz -e ? – kérdezte .", "– Jössz-e? – kérdezte."),
        ("A ház – a régi – , sajnos , eladó .", "A ház – a régi –, sajnos, eladó."),
        ("Ára 500 Ft / kg , az állás 3 : 0 .", "Ára 500 Ft/kg, az állás 3:0."),
        ("A ' Let ' s go ' című dal :)", "A 'Let's go' című dal :)"),
    ],
)
def test_spaces_follow_the_orthography(tokens, text):
    words = tokens.split()
    pairs = zip(words, restore_spaces(words), strict=True)
    assert "".join(word + " " * space for word, space in pairs) == text + " "
