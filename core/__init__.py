"""The mathematics of Logit Lab: NumPy and the standard library, with no Qt and no files."""
