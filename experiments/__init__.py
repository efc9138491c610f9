"""The two papers, the second language and the benchmark. They are not in the wheel."""
