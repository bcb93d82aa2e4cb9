"""The application around `core`: window, command line and files."""
