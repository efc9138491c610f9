"""A stand-in for the Hunspell dictionary, with a few cells of a few words."""

from spacy_hudep.corpora.dictionary import Analysis

_OWNERS = {
    "": "",
    "om": "|Number[psor]=Sing|Person[psor]=1",
    "od": "|Number[psor]=Sing|Person[psor]=2",
}
_NUMBERS = {**{ending: f"Sing{owner}" for ending, owner in _OWNERS.items()}, "ok": "Plur"}
_CASES = {"": "Nom", "at": "Acc", "ban": "Ine", "ról": "Del", "nak": "Dat"}
_ENDINGS = {
    "": "Ind Ind 3 Pres",
    "sz": "Ind Ind 2 Pres",
    "na": "Ind Cnd 3 Pres",
    "nál": "Ind Cnd 2 Pres",
    "j": "Ind Imp 2 Pres",
    "ja": "Def Ind 3 Pres",
    "od": "Def Ind 2 Pres",
    "tam": "Def Ind 1 Past",
    "lak": "2 Ind 1 Pres",
}
_FINITE = "Definite={}|Mood={}|Number=Sing|Person={}|Tense={}|VerbForm=Fin|Voice=Act"
ANALYSES = [
    *(
        Analysis(lemma + middle + end, lemma, "NOUN", f"Case={case}|Number={number}")
        for lemma in ("kalap", "ablak", "vár")
        for middle, number in _NUMBERS.items()
        for end, case in _CASES.items()
    ),
    *(
        Analysis(lemma + end, lemma, "VERB", _FINITE.format(*features.split()))
        for lemma in ("vár", "tol")
        for end, features in _ENDINGS.items()
    ),
    Analysis("várni", "vár", "VERB", "VerbForm=Inf|Voice=Act"),
    Analysis("várnod", "vár", "VERB", "Number=Sing|Person=2|VerbForm=Inf|Voice=Act"),
    Analysis("kell", "kell", "VERB", _FINITE.format("Ind", "Ind", 3, "Pres")),
]
_HALF = {
    "words": {"NOUN": {"back": "ablak"}},
    "carriers": {case: [f"a(z) _ {case}."] for case in (*_CASES.values(), "Gen", "Sbl", "Abl")},
}
PARADIGMS = {"dev": _HALF, "test": _HALF}


class ToyDictionary:
    def analyses(self, form):
        return [analysis for analysis in ANALYSES if analysis.form == form.lower()]

    def paradigm(self, lemma, upos, rare=False):
        return [analysis for analysis in ANALYSES if analysis[1:3] == (lemma, upos)]
