"""Formats, downloads, readers, augmenters and labelling by a teacher."""
