"""Registered architectures, assembled from the layers."""
