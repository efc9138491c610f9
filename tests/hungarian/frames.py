from itertools import product

from spacy_hudep.hungarian.tagset import SLOTS, join, slots_of


def labels_of(frame):
    """Every label of a frame. The last slot varies fastest."""
    slots = slots_of(frame)
    choices = product(*(SLOTS[slot] for slot in slots))
    return [join(frame, dict(zip(slots, values, strict=True))) for values in choices]
