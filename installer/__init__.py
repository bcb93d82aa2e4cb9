"""Builds the downloads. docs/installing.md says how."""
