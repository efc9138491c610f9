"""Finding personal data in Hungarian text, by rules on top of the recognizer's entities."""
