"""Scenes, tables, reports and scripts, to and from disk. No Qt."""
