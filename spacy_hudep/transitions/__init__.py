"""Parser states, the four transition systems and their oracles, on plain arrays."""
