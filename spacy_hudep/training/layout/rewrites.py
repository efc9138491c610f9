"""Rewrites of a sentence's text that leave it one sentence, but make its end harder to find."""

import re
from random import Random

from .fillers import Fillers, capitalize

_EMOJI = [*"😀😊🙂😉😂😍😢😡👍🙏🎉❤🔥🤔", ":)", ":)", ":D", ":(", ";)", ":-)", "xD"]
_EMPHATIC_ENDS = ["!!!", "!!", "!", "...", "...", "…", "..", "?!", "!?", "???"]
_FINAL_ABBREVIATIONS = ["stb.", "stb.", "stb.", "stb.", "kft.", "zrt."]
_FINAL_NAME_ABBREVIATIONS = ["Kft.", "Zrt.", "Bt.", "Nyrt.", "Rt."]
_CASE_ENDINGS = ["t", "nek", "ben", "től", "nél", "vel", "re"]
_BEFORE_NAMES = "dr. Dr. ifj. id. özv. prof. pl. ill. ún. vö. ld. II. IV. XIV. K. J. Sz. Szt."
_BEFORE_NUMBERS = ["kb.", "min.", "max.", "pl.", "ill."]
_ACTS = "Ptk. Btk. Kbt. Mt. Pp. Be. Ákr. Infotv. Art. Korm. Nkt. Gt."
_LEGAL_LINKS = ["szerint", "alapján", "értelmében"]
_SPEECH_VERBS = {
    "?": "kérdezte kérdeztem kérdi érdeklődött csodálkozott tudakolta faggatta nézett",
    "!": "kiáltotta kiáltott ordította mondta nevetett sóhajtott szólt legyintett",
    "": "mondta mondtam felelte válaszolta suttogta közölte írta nyilatkozta magyarázta folytatta",
}
_SPEAKERS = (
    ",,,a férfi,a nő,a lány,az öreg,az anyja,a tanár,az elnök,a szóvivő,halkan,végül,mosolyogva,"
    "Anna,Péter,Júlia,Tamás,Szabó úr,Molnár Zsófia"
)
_QUOTE_PAIRS = ["„”", "„”", '""', "»«"]


def vary_ending(sentence: str, random: Random) -> str:
    """End it as blogs, encyclopedias and business letters do."""
    body = sentence.removesuffix(".")
    if not body[-1:].isalpha():
        return sentence
    emoji = random.choice(_EMOJI) * random.choice([1, 1, 1, 2])
    abbreviations = (
        _FINAL_NAME_ABBREVIATIONS if body.split()[-1].istitle() else _FINAL_ABBREVIATIONS
    )
    ends = [
        random.choice([" ", " ", ""]) + emoji,
        f"{random.choice('.!')} {emoji}",
        random.choice(_EMPHATIC_ENDS),
        random.choice(_EMPHATIC_ENDS),
        "." + "".join(_footnote(random) for _ in range(random.choice([1, 1, 1, 2]))),
        " " + random.choice(abbreviations),
        f" {_inflected_abbreviation(random)}.",
        " ...",
        random.choice([" ", ": "]) + _number_or_address(random) + ".",
    ]
    return body + random.choice(ends)


def vary_inside(sentence: str, random: Random) -> str:
    """Put into it something that would end a sentence elsewhere."""
    insertions = [
        (r"(?<=[a-záéőű] )(?=[A-ZÁÉÖ][a-záéíóöőúüű])", random.choice(_BEFORE_NAMES.split()) + " "),
        (r"(?<=[a-záéőű] )(?=\d)", random.choice(_BEFORE_NUMBERS) + " "),
        (r"(?<=\w,)(?= )", _footnote(random)),
        (r"(?<=\w)(?=,? [a-záéíóöőúüű])", " stb."),
        (
            r"(?<=\w)(?=,? [a-záéíóöőúüű])",
            random.choice(["...", " (!)", " (?)", _footnote(random)]),
        ),
        (r"(?<=[a-záéőű] [A-Z][a-záéőű]{4})(?= [a-záéőű\d])", _company_tail(random)),
        (r"(?<=[a-záéőű]{4})(?= [A-Z\d])", f" {_inflected_abbreviation(random)}"),
        (r"(?<=[a-záéőű]{4})(?= [a-záéőű])", _title_tail(random)),
        (r"(?<=\w)(?=, )", " " + random.choice(_EMOJI)),
        (r"(?<=\w)(?=[,.](?: |$))", f" ({_citation(random)})"),
    ]
    pattern, insertion = random.choice(insertions)
    places = [match.start() for match in re.finditer(pattern, sentence)]
    if not places:
        return sentence
    place = random.choice(places)
    return sentence[:place] + insertion + sentence[place:]


def add_aside(sentence: str, fillers: Fillers) -> str:
    """Put a scholarly citation or someone's life dates into it."""
    random, name, year = fillers.random, fillers.surname(), fillers.year()
    others = random.choice(["et al.", "et al.", "és mtsai.", f"és {fillers.surname()}"])
    if random.random() < 0.25 and sentence[0].isalpha():
        return f"{name} {others} ({year}) szerint {sentence[0].lower()}{sentence[1:]}"
    born, died = (
        random.choice([f"{fillers.town()}, "] * 3 + [""])
        + random.choice([fillers.date(), fillers.date(), f"{fillers.year()}."])
        for _ in range(2)
    )
    source = f"{name} {others}{random.choice(['', ','])} {year}"
    page = random.choice(
        ["", "", ": 45", ", 12. o.", ", p. 7", f"; {fillers.surname()} et al. {year}"]
    )
    asides = [
        f"{born} {random.choice('–––-—')} {random.choice([died, died, died, '?', ''])}",
        f"{born} – {died}",
        f"{random.choice(['szül.', 'sz.', 'született:'])} {born}",
        f"{random.choice(['', '', 'vö. ', 'l. ', 'pl. '])}{source}{page}",
        source,
    ]
    # Life dates follow a name, and so often the sentence's first words.
    places = [match.end() for match in re.finditer(r"\w{3}(?=[ ,]|\.$)", sentence)]
    if not places:
        return sentence
    place = random.choice([random.choice(places[:2]), random.choice(places), places[-1]])
    return f"{sentence[:place]} ({random.choice(asides)}){sentence[place:]}"


def trail_on(sentence: str, random: Random) -> str:
    """Let it go on in lower case after an exclamation or after dots."""
    commas = list(re.finditer(r"(?<=\w)(?:, | (?=és |de ))(?=[a-záéíóöőúüű])", sentence))
    if not commas or not sentence[0].isupper():
        return sentence
    comma = random.choice(commas)
    before, after = sentence[: comma.start()], sentence[comma.end() :]
    dots = random.choice(["." * random.randint(2, 6), "...", "…", " ..."])
    mark = random.choice([dots, dots, "!", "!!", "?!", "! –", "? –", "! -"])
    opening, _, cry = before.rpartition(" ")
    if opening[-1:].isalpha() and "!" in mark and random.random() < 0.5:
        before = f"{opening}{random.choice(':,')} {capitalize(cry)}"
    return f"{before}{mark}{random.choice([' ', ' ', ' ', '']) if mark == dots else ' '}{after}"


def cite_law(sentence: str, random: Random) -> str:
    """Open it with a legal citation, which is full of dots before capitals and digits."""
    if not sentence[0].isalpha():
        return sentence
    part = random.choice(["-a", f" ({random.randint(1, 9)}) bekezdése", " (1) bek. b) pontja"])
    opening = f"A {_citation(random)}{part} {random.choice(_LEGAL_LINKS)} "
    return opening + (sentence[0].lower() + sentence[1:] if random.random() < 0.8 else sentence)


def report_speech(sentence: str, random: Random, dash: str, *, quoted: bool) -> str:
    """`– Jössz? – kérdezte.` or `„Jössz?” – kérdezte.`: one sentence, as in the treebank."""
    speech = sentence if sentence.endswith("..") else sentence.removesuffix(".")
    verbs = _SPEECH_VERBS.get(speech[-1:], _SPEECH_VERBS[""])
    clause = f"{random.choice(verbs.split())} {random.choice(_SPEAKERS.split(','))}".rstrip()
    if quoted:
        marks = random.choice(_QUOTE_PAIRS)
        speech = marks[0] + speech + random.choice(["", "", "", " "]) + marks[1]
        if random.random() < 0.2:
            return f"{speech}{random.choice(['', ','])} {clause}."
    return f"{speech} {dash} {clause}."


def enclose(sentences: list[str], random: Random) -> list[str]:
    """Put quotation marks or brackets around a run of sentences, tightly or with spaces."""
    opening, closing = tuple(random.choice([*_QUOTE_PAIRS, '""', '""', '""', "()", "()"]))
    if opening == '"':
        opening, closing = random.choice(['"', '"', '" ']), random.choice(['"', '"', ' "'])
    enclosed = [opening + sentences[0], *sentences[1:]]
    last, chance = enclosed[-1], random.random()
    if last.endswith(".") and chance < 0.3:
        enclosed[-1] = f"{last[:-1]}{closing.strip()}."
    else:
        enclosed[-1] = (last[:-1] + " ..." if chance > 0.95 else last) + closing
    return enclosed


def _footnote(random: Random) -> str:
    return f"[{random.randint(1, 40)}]"


def _inflected_abbreviation(random: Random) -> str:
    return f"{random.choice(_FINAL_NAME_ABBREVIATIONS)}-{random.choice(_CASE_ENDINGS)}"


def _title_tail(random: Random) -> str:
    """The end of a title that is an exclamation or a question, used as a noun."""
    return random.choice("!?") + random.choice([" című", "-" + random.choice(_CASE_ENDINGS)])


def _company_tail(random: Random) -> str:
    acronym = "".join(random.sample("ABEFHKMOPRSTV", 3))
    return f" {random.choice(_FINAL_NAME_ABBREVIATIONS)}{random.choice(['', f' ({acronym})'])}"


def _number_or_address(random: Random) -> str:
    number = random.randint(1, random.choice([30, 999]))
    addresses = [f"https://example.org/cikk/{number}", "www.example.org", "iroda@example.org"]
    return random.choice([str(number), str(random.randint(1900, 2030)), random.choice(addresses)])


def _citation(random: Random) -> str:
    year, number = random.randint(1990, 2025), random.randint(1, 250)
    numeral = random.choice(["", "C", "CL"]) + random.choice(["", "X", "XX", "XL"])
    numeral += random.choice(["I", "II", "IV", "V", "VII"])
    day = f"{random.choice(['II', 'VI', 'XI'])}. {random.randint(1, 28)}."
    act = random.choice(
        [
            random.choice(_ACTS.split()),
            random.choice(_ACTS.split()),
            f"{year}. évi {numeral}. {random.choice(['törvény', 'tv.'])}",
            f"{number}/{year}. ({day}) Korm. rendelet",
        ]
    )
    return f"{act} {random.choice(['', '', '6:'])}{random.randint(1, 300)}. §"
