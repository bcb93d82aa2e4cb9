"""The File menu: what is opened, pasted or recovered, and where it is saved."""
