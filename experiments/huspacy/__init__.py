"""The experiments of the HuSpaCy paper (Orosz et al. 2022)."""
