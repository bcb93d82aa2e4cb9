"""The exports that paint: figures, animations and handouts."""
