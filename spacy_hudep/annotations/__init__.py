"""Docs and Examples to arrays and back."""
