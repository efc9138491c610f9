"""The factories of the components.

spaCy imports this module whenever it creates any pipeline, so each factory imports its component,
and with it Numba, only when it is called.
"""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe, TrainablePipe
from spacy.tokens import Doc
from thinc.api import Model

from ..lemmas.words import REFINEMENTS, Settings
from . import defaults


@Language.factory(
    "hudep_senter",
    assigns=["token.is_sent_start"],
    default_config={
        "model": defaults.BOUNDARY_MODEL,
        "scorer": {"@scorers": "spacy.senter_scorer.v1"},
    },
    default_score_weights={"sents_f": 1.0, "sents_p": 0.0, "sents_r": 0.0},
)
def make_senter(nlp: Language, name: str, model: Model, scorer: Callable | None) -> TrainablePipe:
    from .senter import Senter

    return Senter(nlp.vocab, model, name, scorer)


@Language.factory(
    "hudep_encoder", assigns=["doc.tensor"], default_config={"model": defaults.ENCODER_MODEL}
)
def make_encoder(nlp: Language, name: str, model: Model) -> TrainablePipe:
    from .encoder import Encoder

    return Encoder(nlp.vocab, model, name)


@Language.factory(
    "hudep_morphologizer",
    assigns=["token.pos", "token.tag", "token.morph"],
    default_config={
        "model": defaults.MORPHOLOGIZER_MODEL,
        "overwrite": True,
        "paradigms": False,
        "loss_weight": 1.0,
        "scorer": {"@scorers": "spacy.morphologizer_scorer.v1"},
    },
    default_score_weights={"pos_acc": 0.5, "morph_acc": 0.5, "morph_per_feat": None},
)
def make_morphologizer(
    nlp: Language,
    name: str,
    model: Model,
    overwrite: bool,
    paradigms: bool,
    loss_weight: float,
    scorer: Callable | None,
) -> TrainablePipe:
    """overwrite: replace tags that an earlier component has set.

    paradigms: give any form of the Hungarian paradigms that training met, not only its labels.
    """
    from .morphologizer import Morphologizer

    return Morphologizer(
        nlp.vocab,
        model,
        name,
        overwrite=overwrite,
        paradigms=paradigms,
        scorer=scorer,
        loss_weight=loss_weight,
    )


@Language.factory(
    "hudep_parser",
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    default_config={
        "model": defaults.PARSER_MODEL,
        "system": defaults.PARSER_SYSTEM,
        "loss_weight": 1.0,
        "scorer": {"@scorers": "spacy.parser_scorer.v1"},
    },
    default_score_weights={
        "dep_uas": 0.5,
        "dep_las": 0.5,
        "dep_las_per_type": None,
        "sents_p": None,
        "sents_r": None,
        "sents_f": 0.0,
    },
)
def make_parser(
    nlp: Language, name: str, model: Model, system: str, loss_weight: float, scorer: Callable | None
) -> TrainablePipe:
    """In Hungarian, a parser with the shipped system and model takes the shipped weights."""
    from ..hungarian.language import is_hungarian
    from .parser import Parser, fits_shipped_parser

    is_shipped = (
        is_hungarian(nlp.vocab) and system == defaults.PARSER_SYSTEM and fits_shipped_parser(model)
    )
    return Parser(
        nlp.vocab,
        model,
        name,
        system=system,
        takes_shipped_weights=is_shipped,
        scorer=scorer,
        loss_weight=loss_weight,
    )


@Language.factory(
    "hudep_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": defaults.NER_MODEL,
        "check_first_words": False,
        "loss_weight": 1.0,
        "scorer": {"@scorers": "spacy.ner_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ner(
    nlp: Language,
    name: str,
    model: Model,
    check_first_words: bool,
    loss_weight: float,
    scorer: Callable | None,
) -> TrainablePipe:
    from .entity_recognizer import EntityRecognizer
    from .first_words import FirstWordChecker

    recognizer = FirstWordChecker if check_first_words else EntityRecognizer
    return recognizer(nlp.vocab, model, name, scorer, loss_weight)


@Language.factory(
    "hudep_spans",
    assigns=["doc.spans"],
    default_config={
        "model": defaults.NER_MODEL,
        "spans_key": "sc",
        "loss_weight": 1.0,
        "scorer": {"@scorers": "spacy.spancat_scorer.v1"},
    },
    default_score_weights={"spans_sc_f": 1.0, "spans_sc_p": 0.0, "spans_sc_r": 0.0},
)
def make_spans(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    loss_weight: float,
    scorer: Callable | None,
) -> TrainablePipe:
    """Like `hudep_ner`, for spans that do not overlap each other, in `doc.spans[spans_key]`."""
    from .span_recognizer import SpanRecognizer

    return SpanRecognizer(nlp.vocab, model, name, scorer, loss_weight, spans_key)


@Language.factory(
    "hudep_extra_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        "model": defaults.EXTRA_NER_MODEL,
        "base": "ner",
        "ignore": ["LOC", "MISC", "ORG", "PER"],
    },
    default_score_weights={
        "extra_ents_f": 1.0,
        "extra_ents_p": 0.0,
        "extra_ents_r": 0.0,
        "extra_ents_per_type": None,
    },
)
def make_extra_ner(
    nlp: Language, name: str, model: Model, base: str, ignore: list[str]
) -> TrainablePipe:
    """A recognizer of further types, to run after the one named `base`.

    ignore: the types that are left to the base. Training takes their entities for plain words.
    """
    from .extra_recognizer import ExtraRecognizer

    return ExtraRecognizer(nlp.vocab, model, name, base, ignore)


@Language.factory(
    "hudep_lemmatizer",
    requires=["token.pos"],
    assigns=["token.lemma"],
    default_config={
        "mask_digits": True,
        "lowercase_initial": True,
        "most_frequent": True,
        "refinements": list(REFINEMENTS),
        "overwrite": False,
        "spelling": None,
        "scorer": {"@scorers": "spacy.lemmatizer_scorer.v1"},
    },
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(
    nlp: Language,
    name: str,
    mask_digits: bool,
    lowercase_initial: bool,
    most_frequent: bool,
    refinements: list[str],
    overwrite: bool,
    spelling: Callable[[str], str] | None,
    scorer: Callable | None,
) -> Pipe:
    from .lemmatizer import RuleLemmatizer

    if unknown := sorted(set(refinements) - set(REFINEMENTS)):
        raise ValueError(f"Unknown refinements {unknown}. Choose from {list(REFINEMENTS)}.")
    chosen = {refinement: refinement in refinements for refinement in REFINEMENTS}
    settings = Settings(mask_digits, lowercase_initial, most_frequent, **chosen)
    return RuleLemmatizer(
        nlp.vocab, name, settings=settings, overwrite=overwrite, spelling=spelling, scorer=scorer
    )


@Language.factory("hudep_personal_data", requires=["doc.ents"], assigns=["doc.spans"])
def make_personal_data(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    from .personal_data import PersonalData

    return PersonalData()
