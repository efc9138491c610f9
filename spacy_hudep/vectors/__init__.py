"""The subword and stem tables, and `vocab.vectors`."""
