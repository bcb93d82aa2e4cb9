"""The plane: its layers, and the pointer and keys that edit it."""
