"""Transition classifiers: the registered models that choose the parser's moves."""
