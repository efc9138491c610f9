"""spaCy's values of the token attribute `ENT_IOB`, in the order of `Token.iob_strings()`."""

IOB_UNSET, IOB_INSIDE, IOB_OUTSIDE, IOB_BEGIN = range(4)
