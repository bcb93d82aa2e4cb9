"""A lecture's state: what is saved, how edits change it, and its runs."""
