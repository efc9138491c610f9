"""Speed and memory of the shipped pipeline beside its peers, each timed in a fresh process."""
