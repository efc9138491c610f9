"""The parts from which `augment_layout` lays out documents for the sentence model."""
