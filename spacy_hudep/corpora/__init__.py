"""Fetching and converting public data, and the tables built from it."""
