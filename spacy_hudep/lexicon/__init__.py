"""A compiled lexicon: which lemmas, tags and lists of names a word form can have."""
