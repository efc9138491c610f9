"""Learning and applying lemma rules, on plain strings."""
