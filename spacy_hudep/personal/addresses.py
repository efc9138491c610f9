"""Postal addresses, read outwards from the kind of street and the house number."""

import re
from collections.abc import Iterable, Iterator

from .dates import MONTH_NAME
from .name_words import describe
from .text import Find, Stretches, Text, merge_overlaps

# These patterns are for folded text. The first kinds of street are hardly anything else, while the
# others are also ordinary nouns.
_SURE_STREETS = (
    "utca|utcai|utcaban|utcaja|u|korut|krt|sugarut|sgt|fout|setany|fasor|rakpart|rkp|ltp"
)
_OTHER_STREETS = """ut|utja|uton|ter|tere|teren|koz|sor|sora|dulo|park|lakopark|liget|(?:lako)?telep
    |korter|korzo|lejto|lepcso|korond|udvar|kert|part|hegy|major|puszta|tanya|udulo|orszagut|strasse|str"""
# Kinds that are written in one word with the name, and the post office box, which has none.
_WHOLE_STREETS = r"""pf|postafiok
    |[a-z]{3,20}(?:utca|strasse|straße|gasse|weg|platz|str(?=\.)|sor|dulo|telep|hegy|puszta|tanya)"""
STREET_WORD = re.compile(rf"\.?\ ?(?:{_SURE_STREETS}|{_OTHER_STREETS}|utca\w+)\b", re.X)
_STREET = re.compile(
    rf"""\b(?:(?P<sure>{_SURE_STREETS})|{_OTHER_STREETS}|(?P<whole>{_WHOLE_STREETS}))
    (?:[.,:]\s{{0,2}}|\s{{1,2}}|(?<=u)|(?<=utca)|(?P<article>(?<=n),?\ az?\ ))\Z""",
    re.X,
)
_LONGEST_STREET_WORD = 32
_NUMBER_AFTER_WORD = re.compile(
    r"\d(?:(?<=[a-z][.,:\s]\d)|(?<=\bu\d)|(?<=utca\d)|(?<=[a-z][.,:\s]\s\d))\d{0,3}(?!\d|\.\d{3})"
)
_ROMAN = r"[ivx]{1,5}"
_PARTS = r"emelet|em|ajto|lepcsohaz|lph|lh|epulet|ep|szoba|lakas|szint|torony"
_HOUSE = re.compile(
    rf"""\d{{1,4}}(?:[-–/]\d{{1,4}}){{0,3}}(?:\.?\ ?/\ ?[a-z]\b|-?[a-z]\b)?
    (?:
        \.?,?\s{{1,2}}\(?(?:
            (?:\d{{1,3}}(?:-[aeo]s)?|{_ROMAN}|[a-z]|elso|[a-z]{{3,9}}dik)\.?\ ?(?:{_PARTS})\b
          | (?<=\.\ )\d\.\ \d\d?(?=\.(?!\ ?\d))
          | (?:foldszint|fszt|fsz|magasfoldszint|mfszt|tetoter|alagsor|sz(?=\.))\b
          | (?:\d{{1,2}}|{_ROMAN})\.?\ ?/\ ?\d{{1,3}}[a-z]?\b(?![-/]\d|\ \d{{3}}\b)
          | {_ROMAN}\.\ ?\d{{1,3}}\b
        )
      | (?:(?<=em)|(?<=emelet)|(?<=fszt)|(?<=fsz)|(?<=szint)|(?<=ajto)|(?<=lph)|(?<=toter))
        [.:]?,?[\s/]?\d{{1,3}}(?:/[a-z\d]{{1,3}}|[a-z])?\b(?![-/]\d|\ \d{{3}}\b)
    ){{0,7}}""",
    re.X,
)
# After a street's name, these numbers are no house's.
_MEASURE = re.compile(
    r"[ -]?(?:ora|perc|km|m\b|meter|nap|ev|ft|forint|szaz|ezer|sav|szakasz|db\b|darab"
    r"|%|[:,]\d|\d{3}\b)"
    r"|(?<=\b(?:19|20)\d\d)"
)
_AS_HOUSE = re.compile(r"\.? (?:sz|alatt|haz)|-[aeo]s (?:sz|alatt|haz)")

# These are for the text as spelled.
_NAME = r"[A-ZÁÉÍÓÖŐÚÜŰÄČŠŽ][^\W\d_]{0,25}(?:[-–][^\W\d_]{1,25})?"
_WORD = r"[^\W\d_]{2,25}(?:-[^\W\d_]{1,25})?"
_POSTCODE = r"(?<![\w/.-])(?:[A-Z]{1,2}-)?[1-9]\d{3,4}"
_DISTRICT = r"(?:(?:[IVXivx]{1,5}|\d\d?)\.?\ ?(?i:ker(?:ület|ulet)?)\b\.?|[IVX]{1,5}\.(?=,))"
_SPACE = r",?\s{1,2}"
_FROM_POSTCODE = re.compile(
    rf"{_POSTCODE}{_SPACE}{_WORD}\.?(?:{_SPACE}(?!\d{{4}})[^\s,;:()]{{1,25}}){{0,5}},?\s{{0,2}}\Z"
)
_TOWN = rf"(?:(?:Bp\.?|{_NAME})(?:,\s{{1,2}}|\n|\ (?={_DISTRICT})))?(?:{_DISTRICT}{_SPACE})?"
_FROM_TOWN = re.compile(rf"(?<![\w-]){_TOWN}\Z")
_FROM_NAME = re.compile(
    rf"""(?<![\w-]){_TOWN}(?:[IVX]{{1,4}}\.\ )?(?:{_NAME}\.?\s{{1,2}}){{0,2}}
    (?:{_NAME}\.?(?:\ \d\d?\.?(?:-[a-z]{{1,2}})?
        |\ (?:király|herceg|vezér|apó|fejedelem|\w{{2,15}}dik[ae]))?
    |\d\d?-[aeo]s(?:[eo]k)?|\d{{1,3}}\.)\s{{0,2}}\Z""",
    re.X,
)
_LOWER_NAME = re.compile(rf"(?<![\w-])(?:(?P<first>{_WORD})\ )?(?P<last>{_WORD})\ \Z")
_MONTH = re.compile(rf"{MONTH_NAME} (?:\d|\w+dik[ae])")
_FIRST_WORD = re.compile(r"(\w+)\.?,?\s+(?=\S)")
_COUNTRY = r"(?:,\s(?:\w{2,12}ország|[A-Z]\w{2,10}ia|Hungary|Svájc|Ukrajna)\b)?"
_COUNTRY_AFTER = re.compile(rf"(?:\.(?=,))?{_COUNTRY}")
_TOWN_AFTER = re.compile(
    rf"""\.?(?:{_SPACE}{_POSTCODE}(?![-–/.]?\ ?\d|-|\.\ [a-zá]{{3}}|\ ?(?i:ft|forint))
    (?:\ {_NAME}\b(?!:)(?:\ (?:am|an\ der|im)\ {_NAME})?)?|,\ {_NAME},?\ {_POSTCODE}\b(?!\.\ ?\w))
    {_COUNTRY}""",
    re.X,
)
_PARCEL = r"(?:\w{3}terület,?\ )?(?:hrsz\.?:?\ ?[\d/]{1,12}|[\d/]{1,12}\.?\ (?:hrsz|helyrajzi))"
# A plot of land, and the English and Romance orders.
_OTHER_FORMS = re.compile(
    rf"""{_POSTCODE}\ {_NAME},?\ {_PARCEL}
    |\b(?:\d{{1,4}}[a-zA-Z]?,?\ (?:(?:{_NAME}\ ){{1,3}}
          (?:Street|Road|Lane|Avenue|Drive|Square|St|Rd)\b
        |(?:[Rr]ue|[Aa]venue|[Bb]oulevard)(?:\ {_WORD}){{1,3}})
      |(?:Via|Viale|Piazza|Calle|Strada|Str\.|[Uu]l\.|[Uu]lica)
        (?:\ {_NAME}){{1,3}},?\ (?:nr\.\ )?\d{{1,4}})
    (?:\.?,\ (?:\d{{4,6}}\ )?{_NAME}(?:\ [A-Z\d]{{2,5}}\b){{0,2}})?{_COUNTRY}""",
    re.X,
)
_OTHER_SIGN = re.compile(
    r"\b(?:hrsz|helyrajzi|street|road|lane|avenue|drive|square|st|rd|rue|boulevard|via|viale|piazza|calle"
    r"|strada|str|ul|ulica)\b"
)
# After a postcode and a town, a street may be of any kind or none, or lack its number.
_AFTER_POSTCODE = re.compile(
    rf"""(?=[1-9]\d{{3}}\ )(?!19|20[0-3]){_POSTCODE}\ (?!(?i:ft|huf|eur|usd|forint|\w),)
    {_NAME},\s(?:{_NAME}\ ){{0,2}}{_NAME}
    (?:(?:\ [a-záéíóöőúüű]{{3,9}})?\ (?=\d{{1,3}}(?![\d:]))
    |\ (?P<bare>utca|út|tér|körút|u\.)(?!\w))""",
    re.X,
)
_BESIDE_TOWN = re.compile(r"\.?(?:,\s|\n)")
_POSTCODE_AFTER = re.compile(rf"{_SPACE}{_POSTCODE}(?![-./\w]\w|\.? ?\d|\. \w| \w)|")
_REACH = 90
# After its label, an address runs to its last digit before a bracket or the next label.
_LABELLED = re.compile(
    r"(?=[^@]{0,40}?[^\W\d]{3})(?:(?!,? [^\s\d,]{1,20}(?: [^\s\d,]{1,12})?:)[^;()<>\"@]){0,90}\d\w*"
)
_MOST_LABELLED_WORDS = 9
_TITLE = re.compile(r"[^,\d]* (?:19|20)\d\d")
_WITHOUT_NUMBER = re.compile(
    rf"(?:[a-z.-]{{1,25}},?\ ){{1,4}}(?:{_SURE_STREETS}|ut|ter|koz|dulo)\b(?:\.?\ [a-z]{{2,20}}$)?",
    re.X,
)


def find_addresses(
    text: Text, fields: Iterable[Find], people: Stretches, places: Stretches
) -> list[Find]:
    """`fields` are what a label has reserved for an address, and `places` the recognizer's."""
    found = [*_find_by_street(text, people), *_find_by_postcode(text)]
    if _OTHER_SIGN.search(text.folded):
        found += [Find(*match.span(), "ADDRESS") for match in _OTHER_FORMS.finditer(text.spelled)]
    found = merge_overlaps([_with_town(text, address, places) for address in found])
    return found + list(_read_fields(text, fields, Stretches(found)))


def _find_by_postcode(text: Text) -> Iterator[Find]:
    for match in _AFTER_POSTCODE.finditer(text.spelled):
        house = _HOUSE.match(text.folded, match.end())
        if match["bare"] or (house and not _MEASURE.match(text.folded, house.end())):
            yield Find(match.start(), (house or match).end(), "ADDRESS")


def _with_town(text: Text, address: Find, places: Stretches) -> Find:
    """A town or a country may stand before or after the rest, with nothing else to show it."""
    start, end, kind = address
    before = places.last_before(start)
    is_next_line = text.folded[start].isdigit() and text.before(start, 1) == "\n"
    if before and not is_next_line and _BESIDE_TOWN.fullmatch(text.folded, before.end, start):
        start = before.start
    gap = _BESIDE_TOWN.match(text.folded, end)
    if gap and (after := places.at(gap.end())) and not text.folded[start].isdigit():
        postcode = _POSTCODE_AFTER.match(text.spelled, after.end)
        # With more words or a date after it, it begins the next thing.
        if postcode and not re.match(r",? \w", text.folded[postcode.end() : postcode.end() + 3]):
            end = postcode.end()
    return Find(start, end, kind)


def _find_by_street(text: Text, people: Stretches) -> Iterator[Find]:
    for number in _NUMBER_AFTER_WORD.finditer(text.folded):
        first = number.start()
        street = _STREET.search(text.folded, max(0, first - _LONGEST_STREET_WORD), first)
        if not street or not (house := _HOUSE.match(text.folded, first)):
            continue
        if street["article"] and not _AS_HOUSE.match(text.folded, house.end()):
            continue
        start = _find_postcode(text, street.start())
        after = _TOWN_AFTER.match(text.spelled, house.end()) if start is None else None
        if start is None and (street["sure"] or not _MEASURE.match(text.folded, house.end())):
            start = _find_name(text, street, people)
        if start is not None:
            country = _COUNTRY_AFTER.match(text.spelled, house.end())
            yield Find(start, (after or country or house).end(), "ADDRESS")


def _find_postcode(text: Text, end: int) -> int | None:
    match = _FROM_POSTCODE.search(text.spelled, max(0, end - _REACH), end)
    # In prose a year may stand before a street: `2019 óta a Fő utca 3. alatt`.
    if not match or any(word in ("a", "az", "és", "es") for word in match[0].split()):
        return None
    return match.start()


def _find_name(text: Text, street: re.Match[str], people: Stretches) -> int | None:
    """Where the town or else the street's name begins."""
    end = street.start()
    floor = max(0, end - _REACH)
    # A name before the street's own is the addressee's.
    if (person := people.last_before(end)) and floor < person.end < end - 2:
        floor = person.end
    if street["whole"] and not text.spelled[end].isupper() and not street[0].startswith("pf"):
        return None
    if named := (_FROM_TOWN if street["whole"] else _FROM_NAME).search(text.spelled, floor, end):
        start = named.start()
        # A sentence's first word has a capital too.
        while (word := _FIRST_WORD.match(text.spelled, start, end)) and _is_plain(word[1]):
            if _MONTH.match(text.folded, start):
                break
            start = word.end()
        is_nameless = describe(text.spelled[start:end].strip() or "_").is_function_word
        return None if is_nameless and not street["sure"] else start
    lower = _LOWER_NAME.search(text.spelled, floor, end)
    if not lower or _is_plain(lower["last"]) and not street["sure"]:
        return None
    if street["sure"] or lower["last"].endswith("i") or describe(lower["last"]).given:
        return lower.start("first" if lower["first"] and not _is_plain(lower["first"]) else "last")
    return None


def _is_plain(word: str) -> bool:
    return describe(word).is_function_word or describe(word).is_role


def _read_fields(text: Text, fields: Iterable[Find], found: Stretches) -> Iterator[Find]:
    """An address of any form after its label. One that was found already may gain its town."""
    for field in fields:
        value = _LABELLED.match(text.spelled, field.start, field.end)
        value = value or _WITHOUT_NUMBER.match(text.folded, field.start, field.end)
        # `Cím` also means title.
        if not value or _TITLE.fullmatch(value[0]) and not found.at(value.end() - 1):
            continue
        inner = found.last_before(value.end())
        if inner and inner.end > field.start:
            if text.folded.count(" ", field.start, inner.start) <= 2:
                yield Find(min(field.start, inner.start), inner.end, "ADDRESS")
        elif value[0].count(" ") < _MOST_LABELLED_WORDS and not text.folded.startswith(
            "@", value.end()
        ):
            yield Find(*value.span(), "ADDRESS")
