"""Readers, augmenters, optimizers, labelling by a teacher, and the release step."""
