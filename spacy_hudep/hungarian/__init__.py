"""Everything that is particular to Hungarian."""
