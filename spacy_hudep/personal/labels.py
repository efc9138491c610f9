"""The words that announce a value: a form's labels, a table's header, and phrases in prose.

All patterns are for folded text.
"""

import re

from .text import Text, fold

# Of the value's kinds, OTHER is a number that is not personal, and SOMEONE a person or a company.
_NUMBER_LABELS = {
    "TAJ": r"taj(?:\b|[ -]?sz|am|at\b)|tb[ -]?(?:sz|azon)|tarsadalombiztositasi|ssn\b",
    "TAX": r"ado[ -]?(?:azon|sz[a.]|jel|kartya)|kozossegi\b|vat\b|tax ?(?:id|num)",
    "ACCOUNT": r"(?:bank|folyo)?szaml|iban\b|bank\b|(?:bank|hitel)?kartya|account|utal",
    "PLATE": r"rendszam|f?rsz\b|rendsz\b|plate",
    "CARD": r"""szemelyi(?!\ ?(?:jov|kolcs|seru|kolts|juttat))|szem\.?\ ?(?:ig|az|sz)|sz\.?\ ?ig\b
        |\w*igazolvany|utlev|passport|okmany|jogositvany|vezetoi\ eng|lakcim(?:kartya|et\ ig)
        |oktatasi\ azon|szemelyazon|id\ ?card""",
    "PHONE": r"""tel\b|\w*telefon|telszam|mobil|fax\b|phone|vezetekes|elerhet
        |\w*hiv(?:j|hat|d\b|ni|ast?\b|t)|csorog|szamom\b|whatsapp|viber""",
    "BIRTHDATE": r"""szul(?:\b|et|ido|inap|dat)|sz\.(?=:)|dob\b|(?:date\ of\ )?birth|born\b""",
    "OTHER": r"""\w*rendeles|\w*(?:ugy|ugyfel|iktato|csomag|kotveny|cikk|naplo|torzs|sorozat|chip
        |tetel|szerzodes|nyugta|bizonylat|jegy|kar|alvaz|motor|cegjegyzek)[ -]?sz[a.]
        |gyari|tranzakcio
        |hivatkozas|foglalas|\w*kod\b|\w*kodja|isbn|imei|hrsz|cg\b|kotveny|order|invoice|po\b
        |osszeg|osszesen|\w*dij\b|ara?\b|\w+azonosito|egyenleg|fizetendo|ervenyes|lejar|kelt\b""",
}
_NUMBER_LABEL = re.compile(
    r"\b(?:{})".format("|".join(f"(?P<{kind}>{it})" for kind, it in _NUMBER_LABELS.items())), re.X
)
# These name another kind of number only where no personal label is near.
_VAGUE_LABEL = re.compile(r"\b(?:azonosito|sorszam|id\b)")
# A label reaches no further back than a number or the end of a sentence.
_REACH = 100
_BARRIER = re.compile(r".*(?:\d|[a-z]{5}[.!?] (?![ .:\n]))", re.DOTALL)
_LABEL_AFTER = re.compile(
    r"""\d[\d\ ./-]{0,30}?(?:\ ?[a-z]{2})?(?:-\w{1,3})?\ (?:
        (?:forgalmi\ )?(?P<PLATE>rendszamu|rendszammal|frsz\.?-u)
      | (?:(?:sor)?szamu\ |sz\.\ |(?<=-[aeo]s\ ))(?:\w{1,15}\ )??
        (?:(?P<CARD>szemelyi|\w*igazolvany|utlev|jogositv|taj\b|adoazon|adoszam)
        |(?P<ACCOUNT>\w*szaml)|(?P<OTHER>\w*rendeles|szerzodes|ugy\b|hatarozat|csomag|kotveny))
      | (?P<PHONE>(?:telefon|mobil)?szamo[nt]\b(?!\ (?:nyilv|iktat|bejegy|vezet)))
    )""",
    re.X,
)
_LEADER = " \t\n.:_…-–=|*>"

_OWNERS = r"""
    ceg|cege|termek|fajl|file|intezmeny|iskola|szervezet|tarsasag|projekt|program|bank|gyogyszer
    |utca|kozterulet|telepules|varos|vallalkozas|vallalat|kutya|macska|allat|eb|rendezveny|csapat
    |csoport|tantargy|egyesulet|alapitvany|uzlet|product|company|city|street|host|domain|brand
"""
_NAME_LABEL = re.compile(
    r"""\b(?:(?:vezetek|kereszt|uto|bece|csalad|leanykori|felhasznalo)?nev(?:e|em|ek|uk)?
    |(?:first|last|full|sur|given|family|nick|user)?\ ?names?|a\.?\ ?n|anyja|apja|alulirott)$""",
    re.X,
)
_THINGS_NAME = re.compile(rf"\b(?:{_OWNERS})(?:\ \w+)?\ ?(?:nev|neve|name)$", re.X)
_SOMEONE_LABEL = re.compile(
    r"""\b(?:from|to|cc|bcc|author|customer|sender|recipient|contact|felado|cimzett(?:ek)?|masolat
    |kapjak?|elado|vevo|vasarlo|berlo|berbeado|megbizo|megbizott|megrendelo|ados|adostars|kezes
    |munkavallalo|dolgozo|tulajdonos|kerelmezo|bejelento|panaszos|meghatalmazo|meghatalmazott
    |kedvezmenyezett|biztositott|szerzodo|karosult|\w*okozo|ugyfel|vendeg|beteg|paciens|tanulo
    |hallgato|jelentkezo|palyazo|resztvevok?|jelen\ van(?:nak)?|jelenlevok|tavol|kapcsolattarto
    |felelos|ugyintezo|eloado|oktato|szerzo|\w*orvos|asszisztens|tanuk?|felperes|alperes|vadlott
    |sertett|gyermek(?:e|ek)?|szulo|gondviselo|hazastarsa?|hozzatartozo|utas|sofor|\w*vezeto|elnok
    |hitelesit[oi]k?|atvevo|atado|befizeto|hasznalo|elhunyt|alairas|kepviselo|kepviseli|edzo|mentor
    |irta|keszitette|kiallitotta|ellenorizte|jovahagyta|atvette|atadta|rogzitette|lejegyezte
    |felvette|engedelyezte|vegezte|tartotta|lattam|ertesitendo|fel)$""",
    re.X,
)
_SIGN_OFF = re.compile(
    r"\b(?:udv|(?:udvozlet|tisztelet|koszonet|szeretet)tel|baratsaggal|puszi|olel)$"
)
_ADDRESS_LABEL = re.compile(
    r"""(?<!mail\ )(?<!mail-)(?<!\bip\ )(?<!web\ )\b(?:\w*lakcim\w{0,3}|cim(?:e|em|unk)?|lakohely\w?
    |lakik|szekhely\w?|telephely|tartozkodasi\ hely\w?|address)$""",
    re.X,
)
_EMAIL_LABEL = re.compile(r"\b(?:e-?)?mail(?: ?cim\w*| address)?$")
_WORD_BREAK = re.compile(r"_+|(?<=[a-záéíóöőúüű])(?=[A-ZÁÉÍÓÖŐÚÜŰ])")


def label_before(text: Text, position: int) -> str:
    """The kind of number or date that the words before the position announce, or ""."""
    lead = text.before(position, _REACH)
    if barrier := _BARRIER.match(lead):
        lead = lead[barrier.end() :]
    # The label may be on the line above, but then nothing else is on this one.
    is_above = "\n" in lead[len(lead.rstrip(_LEADER)) :]
    lead = lead.rstrip(_LEADER).rpartition("\n")[2]
    if is_above and any(separator in lead for separator in "\t;|"):
        return ""  # A table's last column says nothing of its first.
    # The colon tells `sz.:`, born, from `sz.`, number.
    return _last_number_label(lead + ".:" * text.before(position, 6).strip().endswith("sz.:"))


def _last_number_label(words: str) -> str:
    # A word such as `fee` says nothing of a number half a sentence on.
    kinds = [
        str(match.lastgroup)
        for match in _NUMBER_LABEL.finditer(words)
        if match.lastgroup != "OTHER" or words.count(" ", match.end()) <= 2
    ]
    if kinds[-2:] in (["CARD", "BIRTHDATE"], ["TAJ", "BIRTHDATE"]) and words.endswith("sz.:"):
        return kinds[-2]
    return kinds[-1] if kinds else "OTHER" if _VAGUE_LABEL.search(words[-20:]) else ""


def field_kind(label: str, *, is_marked: bool = True) -> str:
    """What a field holds, by the end of its folded label: a name, an address or "".

    Unless a colon or the like marks it as a label, a role is likelier part of a signature.
    """
    if _NAME_LABEL.search(label):
        return "" if _THINGS_NAME.search(label) else "PER"
    if _ADDRESS_LABEL.search(label) and (is_marked or " " not in label):
        return "ADDRESS"
    return (
        "SOMEONE" if _SIGN_OFF.search(label) or is_marked and _SOMEONE_LABEL.search(label) else ""
    )


def as_words(name: str) -> str:
    """A column's name, such as `birthDate` or `anyja_neve`, as a form would have it."""
    return _WORD_BREAK.sub(" ", name).strip()


def column_kind(name: str) -> str:
    """What a column of that name holds, or ""."""
    if len(name) > _REACH:
        return ""
    label = fold(as_words(name)).strip(_LEADER)
    if _EMAIL_LABEL.search(label):
        return "EMAIL"
    return field_kind(label) or _last_number_label(label)


def label_after(text: Text, position: int) -> str:
    """In prose a label may follow the number at the position: `az 123456AB számú igazolvány`."""
    match = _LABEL_AFTER.match(text.folded, position)
    return str(match.lastgroup) if match else ""
