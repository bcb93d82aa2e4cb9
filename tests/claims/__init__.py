"""What each built-in card claims, by topic.

A card's check asserts the claims made in words, and returns each number in the card's text, in order, as computed.
"""

import numpy as np

CHECKS = {}


def card(name, number):
    return lambda check: CHECKS.setdefault((name, number), check)


def falls(values):
    return (np.diff(values) < 0).all()


def gradient(now):
    """For b, w₁, w₂."""
    return now.frame.next_step.update.direction
