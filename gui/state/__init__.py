"""The current scene, its undo stack and playback. Signals, no widgets."""
