"""The experiments of Csépányi-Fürjes and Kovács (2021), on lightweight transition parsers."""
