"""The components' default models. They are the shipped pipeline's architecture."""

BOUNDARY_MODEL = {
    "@architectures": "spacy_hudep.BoundaryScorer.v1",
    "window": 4,
    "hidden_width": 128,
    "embed": {
        "@architectures": "spacy_hudep.SpellingEmbed.v1",
        "width": 32,
        "hash_rows": 16384,
        "hash_width": 16,
        "feature_dropout": 0.2,
        "subwords": False,
    },
}

ENCODER_MODEL = {
    "@architectures": "spacy_hudep.SentenceLSTM.v1",
    "depth": 4,
    "group_size": 32,
    "embed": {
        "@architectures": "spacy_hudep.SpellingEmbed.v1",
        "width": 256,
        "hash_rows": 49152,
        "hash_width": 64,
        "feature_dropout": 0.15,
        "subwords": True,
    },
}

MORPHOLOGIZER_MODEL = {"@architectures": "spacy_hudep.Tagger.v1", "tok2vec": ENCODER_MODEL}

NER_MODEL = {"@architectures": "spacy_hudep.EntityCRF.v1", "tok2vec": ENCODER_MODEL}

PARSER_SYSTEM = "list_nonprojective"
PARSER_MODEL = {
    "@architectures": "spacy_hudep.Parser.v1",
    "label_width": 128,
    "tok2vec": ENCODER_MODEL,
    "classifier": {"@architectures": "spacy_hudep.PrecomputedClassifier.v1", "hidden_width": 64},
    "boundaries": BOUNDARY_MODEL,
}
