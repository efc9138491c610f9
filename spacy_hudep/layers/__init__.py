"""Thinc layers and their compiled kernels."""
