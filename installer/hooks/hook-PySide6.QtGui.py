"""Drops the unwanted plugins before PyInstaller follows their links to GTK, Quick, Network and the like."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from installer.contents import is_wanted

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in _plugins if is_wanted(str(Path(folder, Path(source).name)))]
