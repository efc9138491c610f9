"""The parser on a second language."""
