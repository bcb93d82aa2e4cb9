"""The window, its menus and its bars."""
