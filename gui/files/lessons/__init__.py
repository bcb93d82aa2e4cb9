"""Lessons, as TOML that a teacher can read and write. docs/lessons.md describes the format."""
