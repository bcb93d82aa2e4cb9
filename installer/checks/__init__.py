"""Slow checks of the built downloads, driven as a user would drive them."""
