"""Dialogs. Each is shown with `open()` and answers through a signal, so the window never blocks."""
