"""The words that announce a value: a form's labels, a table's header, and phrases in prose.

All patterns are for folded text.
"""

import re
from typing import NamedTuple

from .text import Text, fold

BIRTH_LABEL = r"""szul(?:\b|et|es\ (?:nap|id)|ido|inap|dat)|sz\.(?=:)|sz\.\ ?i\b|vilagra|napvilagot
    |d\.?o\.?b\b|birth|born\b|bday|geb(?:\b|urts)"""
# Of the value's kinds, OTHER is a number that is not personal, and SOMEONE a person or a company.
_NUMBER_LABELS = {
    "TAJ": r"""(?:taj|t\.\ ?a\.\ ?j|tb)(?:[ .-]{0,2}(?:kartya|kod|sz|azon)|[ao]m|[aj]a?t?\b)
        |taj\b|t\.\ ?a\.\ ?j|tars(?:adalom|\.)\ ?bizt|biztositasi\ (?:azon|jel)|ssn\b""",
    "TAX": r"""ado[ -]?(?:azon|sz[a.]|jel|kartya|ig\b|igazgatasi\ sz)|kozossegi\b|vat\b
        |tax\ ?(?:id|num)""",
    "ACCOUNT": r"(?:bank|folyo)?szaml|b?szla|iban\b|bank\b|(?:bank|hitel)?kartya|account|utal",
    "PLATE": r"rendszam|f?rsz\b|rendsz\b|plate",
    "CARD": r"""szemelyi(?!\ ?(?:jov|kolcs|seru|kolts|juttat))|szem\.?\ ?(?:ig|az|sz)|sz\.?\ ?ig\b
        |\w*igazolvany|utlev|utl\b|passport|okmany|jogositvany|vezetoi\ eng|lakcim(?:kartya|et\ ig)
        |oktatasi\ azon|szemelyazon|id\ ?card""",
    "PHONE": r"""tel\b|\w*telefon|telszam|mobil|(?:mob|cell|gsm|sms)\b|fax\b|phone|vezetekes|elerhet
        |\w*hiv(?:j|hat|d\b|ni|ast?\b|t)|csorog|szamom\b|whatsapp|viber""",
    "BIRTHDATE": BIRTH_LABEL,
    "OTHER": r"""\w*rendeles|\w*(?:ugy|ugyfel|iktato|csomag|kotveny|cikk|naplo|torzs|sorozat|chip
        |tetel|szerzodes|nyugta|bizonylat|jegy|kar|alvaz|motor|cegjegyzek)[ -]?sz[a.]
        |gyari|tranzakcio
        |hivatkozas|foglalas|\w*kod\b|\w*kodja|isbn|imei|hrsz|cg\b|kotveny|order|invoice|po\b
        |osszeg|osszesen|\w*dij\b|ara?\b|\w+azonosito|egyenleg|fizetendo|ervenyes|lejar|kelt\b
        |nyomkovet|\w*bevetel|price|amount|total|timestamp""",
}
_NUMBER_LABEL = re.compile(
    r"\b(?:{})".format("|".join(f"(?P<{kind}>{it})" for kind, it in _NUMBER_LABELS.items())), re.X
)
# These name another kind of number only where no personal label is near.
_VAGUE_LABEL = re.compile(r"\b(?:azonosito|sorszam|id\b)")
# A label reaches no further back than a number or the end of a sentence.
_REACH = 100
_SENTENCE_END = r"[a-z]{5}(?<!sz|ig)(?<!azon|bizt)[.!?] (?![ .:\n])"
_BARRIER = re.compile(rf".*(?:\d|{_SENTENCE_END})", re.DOTALL)
# In a form it passes a small number: `Telefon 2:`, `Szül.: Budapest 08,`.
_FORM_BARRIER = re.compile(rf".*(?:\d(?:[-./: ]{{0,2}}\d){{2}}|\d\.\d|{_SENTENCE_END})", re.DOTALL)
# A letter is a label only where it opens a line or a part of one: `T: 555 0147`.
_PHONE_LETTER = re.compile(r"(?:^|[\n\t]|[,;|] )[tm]\.?: ?\Z")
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
    |item|category|tool
"""
_NAME_LABEL = re.compile(
    r"""\b(?:(?:vezetek|kereszt|uto|bece|csalad|leanykori|felhasznalo)?nev(?:e|em|ek|uk)?
    |(?:first|last|full|sur|given|family|nick|user)?\ ?names?|a\.?\ ?n|anyja|apja|alulirott
    |neved|mother|father)$""",
    re.X,
)
_TITLED = r"film|konyv|cikk|\w*dolgozat|eloadas|palyazat|projekt|mu|dal"
_THINGS_LABEL = re.compile(
    rf"\b(?:{_OWNERS})(?:\ \w+)?\ ?(?:nev|neve|name)$|\b(?:{_TITLED})\ cime$", re.X
)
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
    |felvette|engedelyezte|vegezte|tartotta|lattam|ertesitendo|fel|ugyeletes|elrendelte)$""",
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
ADDRESS_PART, MAYBE_ADDRESS_PART = "ADDRESS_PART", "MAYBE_ADDRESS_PART"
# Unlike the words above that merely announce a number, these leave no doubt about a whole field.
_SURE_LABELS = {
    "ID": r"""(?:taj|ado|bankszamla|utlevel|rend|(?:szemelyi\ ?)?igazolvany|sz\.?\ ?ig\.?)
        [ -]?szama?|taj|adoazonosito(?:\ jele?)?|iban|ssn|tax\ ?id|(?:passport|plate)\ number""",
    "PHONE": r"tel|(?:mobil|telefon|mobiltelefon|tel\.?\ ?)szama?|(?:tele)?phone(?:\ number)?",
    "BIRTHDATE": r"""szul(?:etesi?|\.)?\ ?(?:ido|ideje|datuma?|eve?|honap|ho|nap)|szuletett|dob
        |birth\ ?(?:date|day|year|month)?""",
    ADDRESS_PART: r"""iranyitoszama?|irsz|(?:utca|kozterulet)(?:\ ?neve?)?|hazszama?
        |hsz|zip(?:\ ?code)?|post(?:al)?\ ?code|street(?:\ name)?
        |(?:house|street|address|cim)\ (?:number|no|szam)""",
    # Only beside another part of an address.
    MAYBE_ADDRESS_PART: r"telepules|varos|helyseg|city|town|emelet|ajto|lepcsohaz|floor|door",
}
_SURE_LABEL = re.compile(
    r"\b(?:{})$".format("|".join(f"(?P<{kind}>{it})" for kind, it in _SURE_LABELS.items())), re.X
)
# `Váci utca` is no label, but `szállítási utca` is.
_STREET_NAME = re.compile(r"[a-z .-]+(?<!si|im) utca")
# What may follow a label without changing it: `Név (teljes)*`, `address_line_2`.
_QUALIFIER = re.compile(
    r"(?:[ .*?\"'_]|(?<!\d)\d|\([^()]*\)|</[a-z]+|\b(?:full|line|olvashatoan|nyomtatott [a-z]+))+$"
)
_WORD_BREAK = re.compile(r"_+|(?<=[a-záéíóöőúüű])(?=[A-ZÁÉÍÓÖŐÚÜŰ\d])")


def label_before(text: Text, position: int) -> str:
    """The kind of number or date that the words before the position announce, or ""."""
    lead = text.before(position, _REACH)
    if _PHONE_LETTER.search(lead):
        return "PHONE"
    is_form = ":" in lead.rpartition("\n")[2]
    if barrier := (_FORM_BARRIER if is_form else _BARRIER).match(lead):
        lead = lead[barrier.end() :]
    # The label may be on the line above, but then nothing else is on this one.
    line_breaks = lead.count("\n", len(lead.rstrip(_LEADER)))
    lead = lead.rstrip(_LEADER).rpartition("\n")[2].replace("_", " ")
    if line_breaks and any(separator in lead for separator in "\t;|"):
        return ""  # A table's last column says nothing of its first.
    # The colon tells `sz.:`, born, from `sz.`, number.
    label = _last_number_label(lead + ".:" * text.before(position, 6).strip().endswith("sz.:"))
    # So far away it is another field's content, which must not excuse this one's.
    return "" if label == "OTHER" and line_breaks > 2 else label


def is_label_near(text: Text, position: int, kind: str) -> bool:
    """Whether a question or an earlier sentence has asked for such a value, and got none yet."""
    lead = re.split(r"\d[-./ ]?\d[-./ ]?\d[-./ ]?\d", text.before(position, _REACH))[-1]
    # A table's header asks for nothing outside its own columns.
    asked = 0 if re.search("[\t;|]", lead) else max(map(lead.rfind, "\n?:"))
    return any(match.lastgroup == kind for match in _NUMBER_LABEL.finditer(lead, 0, asked))


def _last_number_label(words: str) -> str:
    # A word such as `fee` says nothing of a number half a sentence on.
    kinds = [
        str(match.lastgroup)
        for match in _NUMBER_LABEL.finditer(words)
        if match.lastgroup != "OTHER" or words.count(" ", match.end()) <= 2
    ]
    if kinds[1:] and kinds[-1] == "BIRTHDATE" and kinds[-2] != "OTHER" and words.endswith("sz.:"):
        return kinds[-2]
    return kinds[-1] if kinds else "OTHER" if _VAGUE_LABEL.search(words[-20:]) else ""


def field_kind(label: str, *, is_marked: bool = True) -> str:
    """What a field holds, by the end of its folded label, or "".

    Unless a colon or the like marks it as a label, a role is likelier part of a signature.
    """
    if is_marked:
        label = _QUALIFIER.sub("", label)
        if (sure := _SURE_LABEL.search(label)) and not _STREET_NAME.fullmatch(label):
            return str(sure.lastgroup)
        if _EMAIL_LABEL.search(label):
            return "EMAIL"
    if _NAME_LABEL.search(label):
        return "" if _THINGS_LABEL.search(label) else "PER"
    if _ADDRESS_LABEL.search(label) and (is_marked or " " not in label):
        return "" if _THINGS_LABEL.search(label) else "ADDRESS"
    return (
        "SOMEONE" if _SIGN_OFF.search(label) or is_marked and _SOMEONE_LABEL.search(label) else ""
    )


def as_words(name: str) -> str:
    """A column's name, such as `birthDate` or `anyja_neve`, as a form would have it."""
    return _WORD_BREAK.sub(" ", name).strip()


class Column(NamedTuple):
    """field: what a whole cell is, as `field_kind` says. number: what a number in it is."""

    field: str = ""
    number: str = ""


def read_column(name: str) -> Column:
    if len(name) > _REACH:
        return Column()
    label = fold(as_words(name)).strip(_LEADER)
    field = field_kind(label)
    # `Születési név` and `Számlázási cím` hold no date and no account.
    is_numeric = field in ("", "ID", "PHONE", "BIRTHDATE")
    return Column(field, _last_number_label(label) if is_numeric else "")


def label_after(text: Text, position: int) -> str:
    """In prose a label may follow the number at the position: `az 123456AB számú igazolvány`."""
    match = _LABEL_AFTER.match(text.folded, position)
    return str(match.lastgroup) if match else ""
