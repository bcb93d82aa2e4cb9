"""Marks the words that a user reads, so that they can be gathered for translators."""


class Phrase(str):
    """English that is written here and translated where it is shown. It may be a template, with gaps in braces."""
