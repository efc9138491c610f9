"""A tiny lexicon, from a Hunspell dictionary of a few entries and suffixes."""

from functools import cache

from spacy_hudep.corpora.dictionary_pieces import Grammar
from spacy_hudep.corpora.hunspell import Affix, Entry, Hunspell
from spacy_hudep.corpora.lexicon_table import build
from spacy_hudep.corpora.name_lists import lists_by_word

# A flag, what is stripped, what is added, the last letter, the result's flags, and the steps.
_SUFFIXES = """U - ban [^a] - INE; U a ában a - INE; U - ra [^a] - SBL; U a ára a - SBL
U - nak [^a] - DAT; U a ának a - DAT; U - tól [^a] - ABL; U a ától a - ABL
V - ben . - INE; V - re . - SBL; V - nek . - DAT; V - től . - ABL; V - et . - ACC
K - ok . U PLUR; K - om . U POSS_SG_1; S - a . - POSS_SG_3; I ok om k U POSS_SG_1
F - abb . U bb_COMPARATIVE_adj; ² - i . U i_PLACE/TIME_adj
E - t . - PAST_INDIC_INDEF_SG_3; E - tem . - PAST_INDIC_INDEF_SG_1; E - ő . V Ó_PRESPART_adj"""
_WORDS = {
    ("noun", "UKS²"): "asztal ablak kalap bot part tanár bank kabát kar város kor kór",
    ("noun", "U"): "hordó ajtó padló alma macska táska szoba kutya labda rózsa bokor dolog ló",
    ("noun", "V"): "kert szék gyerek kép gép film terv zseb ing tükör",
    ("adj", "UF"): "gyors magas okos fontos szoros",
    ("vrb", "EX"): "kér ül",
    ("noun_prs", "V"): "Szeged Péter",
}
NAMES = [("people", "Bak Zorka"), ("people", "Zorka"), ("places", "Szeged"), ("places", "Tarnóc")]


def toy_hunspell():
    suffixes = []
    for row in _SUFFIXES.replace("\n", ";").split(";"):
        flag, stripped, added, last, flags, step = (part.strip("-") for part in row.split())
        suffixes.append(Affix(flag, stripped, added, (last,), flags, (f"is:{step}",)))
    entries = [
        Entry(text, flags, (f"po:{word_class}",))
        for (word_class, flags), texts in _WORDS.items()
        for text in texts.split()
    ]
    for form, stem in (("bokrok", "bokor"), ("tornyok", "torony")):
        entries.append(Entry(form, "IU", (f"st:{stem}", "po:noun", "ts:PLUR")))
    entries.append(Entry("ittunk", "X", ("st:iszik", "po:vrb", "is:PAST_INDIC_INDEF_PL_1")))
    return Hunspell(entries, [Affix("X", "", "meg", (".",), "", ())], suffixes)


def write_hunspell(path):
    """As the real one is written: sets of flags and of fields by number, and flags in Latin-1."""
    entries, prefixes, suffixes = toy_hunspell()
    items = [*entries, *prefixes, *suffixes]
    flags = list(dict.fromkeys(["", *(item.flags for item in items)]))
    fields = list(dict.fromkeys([(), *(item.fields for item in items)]))
    lines = [f"AF {each or len(flags) - 1}".encode("latin-1") for each in flags]
    lines += [f"AM {' '.join(each) or len(fields) - 1}".encode() for each in fields]
    for kind, affixes in (("PFX", prefixes), ("SFX", suffixes)):
        for affix in affixes:
            rule = f"{affix.stripped or 0} {affix.added}/{flags.index(affix.flags)}"
            rule += f" {''.join(affix.condition)} {fields.index(affix.fields)}"
            lines.append(f"{kind} {affix.flag} ".encode("latin-1") + rule.encode())
    words = [f"{e.text}/{flags.index(e.flags)}\t{fields.index(e.fields)}" for e in entries]
    path.parent.mkdir(parents=True)
    path.with_suffix(".aff").write_bytes(b"\n".join(lines))
    path.with_suffix(".dic").write_text("\n".join([str(len(words)), *words]), "utf-8")


@cache
def toy_lexicon():
    return build(Grammar(toy_hunspell()), [("kvarkban", "kvark")], lists_by_word(NAMES))
