"""Case endings on names, by the spelling rules of the Hungarian Academy of Sciences."""

import re

# The ending after back vowels, after front unrounded ones, and after front rounded ones.
_ENDINGS = {
    case: tuple((forms.split() * 3)[:2] + forms.split()[-1:])
    for case, forms in {
        "Acc": "ot et öt",
        "Sup": "on en ön",
        "All": "hoz hez höz",
        "Dat": "nak nek",
        "Gen": "nak nek",
        "Ins": "val vel",
        "Tra": "vá vé",
        "Ine": "ban ben",
        "Ill": "ba be",
        "Ela": "ból ből",
        "Sbl": "ra re",
        "Sub": "ra re",
        "Del": "ról ről",
        "Ade": "nál nél",
        "Abl": "tól től",
        "Cau": "ért",
        "Ter": "ig",
    }.items()
}
CASES = frozenset(("Nom", *_ENDINGS))
_BACK, _FRONT, _ROUNDED = range(3)
_VOWELS = "aáeéiíoóöőuúüű"
_LENGTHENED = {"a": "á", "e": "é", "o": "ó", "ö": "ő"}
# How the last letter or digit of an abbreviation is read. Other consonants read like `bé`.
_READ_AS = "á é eff há í ká ell em en ó kú err esz ú iksz ipszilon "
_READ_AS += "tíz egy kettő három négy öt hat hét nyolc kilenc"
_READINGS = dict(zip("AEFHIKLMNOQRSUXY0123456789", _READ_AS.split(), strict=True))
_FINAL_SOUND = re.compile(r"(?:cs|dzs?|gy|ly|ny|sz|ty|zs|.)$")
_TAKES_BARE_T = re.compile(rf"[{_VOWELS}](?:ll?|ly|j|nn?|ny|rr?|ss?|s?sz|zs?)$|(?:ns|rs|nz)$")


def inflect(name: str, case: str) -> str:
    """One word of a name in one of `CASES`: `Anna`, `Ins` gives `Annával`; `OTP`, `OTP-vel`."""
    if case == "Nom":
        return name
    sound, hyphen = _pronounce(name)
    ending = _ENDINGS[case][_harmony(sound)]
    if sound[-1] in _VOWELS:
        ending = ending[1:] if case in ("Acc", "Sup") else ending
        if not hyphen:
            name = name[:-1] + _LENGTHENED.get(name[-1], name[-1])
    elif case == "Acc" and _TAKES_BARE_T.search(sound):
        ending = "t"
    elif ending[0] == "v":
        (last,) = _FINAL_SOUND.findall(sound.replace("x", "sz"))
        if hyphen or sound.endswith(last[0] + last):
            return f"{name}-{last}{ending[1:]}"
        if sound.endswith(last):
            return name[: -len(last)] + last[0] + last + ending[1:]
        ending = last + ending[1:]
    return name + "-" * hyphen + ending


def begins_with_vowel(name: str) -> bool:
    """Whether the article before it is `az`."""
    spelled_out = name[:3].isupper() and not set(name[:3].lower()) & set(_VOWELS)
    return name[0].lower() in _VOWELS or spelled_out and name[0] in "FLMNRSX"


def _pronounce(name: str) -> tuple[str, bool]:
    """Roughly how the name ends in speech, and whether an ending follows a hyphen."""
    bare = name.rstrip(".!?") or name
    if bare != name or not bare[-1].islower():
        return _READINGS.get(bare[-1].upper(), "bé"), True
    sound = name.lower()
    # A silent e, as in `Google` and `Nike`, after letters that Hungarian words do not end in.
    if re.search(r"(?:[^aáeéiíoóöőuúüűl]l|[aiou][cgkmnrstbdv])e$", sound) and name.isascii():
        return sound[:-1], True
    return re.sub(r"(?<![glnt])y$", "i", sound), False


def _harmony(sound: str) -> int:
    vowels = [letter for letter in sound if letter in _VOWELS]
    if vowels and vowels[-1] in "öőüű":
        return _ROUNDED
    deciding = [vowel for vowel in vowels if vowel not in "iíé"]
    return _BACK if deciding and deciding[-1] in "aáoóuú" else _FRONT
