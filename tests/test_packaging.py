"""The quick checks of the downloads. The slow ones, of real builds, are in installer/checks."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from gui.cli import run
from installer import contents, icons, licences, nsis
from installer.project import HERE, ROOT, VERSION
from installer.start import program
from installer.start.fonts import ensure_a_font


def test_python_m_runs_the_wheel(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    command = [sys.executable, "-m", "logit_lab", "--report", "--example"]
    assert json.loads(subprocess.check_output([*command, "penguins"], cwd=tmp_path))["rows_used"] == 219
    assert subprocess.run([*command, "none"], cwd=tmp_path, capture_output=True).returncode == 2
    assert all((tmp_path / "logit_lab" / name).exists() for name in ("LICENSE", "pyproject.toml"))
    in_french = subprocess.run([*command, "none", "--language", "fr"], cwd=tmp_path, capture_output=True)
    assert b"exemple" in in_french.stderr


def test_with_no_console_a_refusal_goes_to_the_dialog(tmp_path, capsys, monkeypatch):
    told = []
    assert run([str(tmp_path / "absent.logit")], told.append) == 2
    monkeypatch.setattr(sys, "stdout", None)
    assert run(["--example", "xor", "--report"], told.append) == 2
    assert "absent.logit" in told[0] and "no console" in told[1] and not capsys.readouterr().err


def test_a_failure_to_start_names_its_cause_and_its_log(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    message = program.failure(ImportError("no {Qt} here"))
    (log,) = tmp_path.iterdir()
    assert "no {Qt} here" in message and str(log) in message and "ImportError" in log.read_text("utf-8")


def test_the_spare_fonts_are_only_for_a_system_with_none(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    for name in ("etc/fonts/fonts.conf", "usr/share/fonts/a.ttf"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    ensure_a_font(Path("spare"), tmp_path)
    assert "FONTCONFIG_FILE" not in os.environ
    (tmp_path / "usr/share/fonts/a.ttf").unlink()
    ensure_a_font(Path("spare"), tmp_path)
    assert Path(os.environ["FONTCONFIG_FILE"]) == Path("spare/fonts.conf")


def test_trimming_keeps_what_the_app_uses():
    kept = ["plugins/platforms/libqwayland.so", "plugins/iconengines/qsvgicon.dll", "translations/qtbase_zh_CN.qm"]
    dropped = ["plugins/platformthemes/libqgtk3.so", "translations/qtbase_de.qm", "opengl32sw.dll", "icuuc.dll"]
    assert [name for name in kept + dropped if contents.is_wanted(f"PySide6/{name}")] == kept
    assert {"core", "gui.documents.painted.slides", "gui.files.tables.workbooks"} <= set(contents.modules())


def test_a_bundled_file_with_no_licence_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(licences, "_notices", dict)
    folder = tmp_path / "build" / "licences"
    (written,) = licences.write([Path(Image.__file__)], folder)
    assert written.name.startswith("pillow") and "Secret Labs" in written.read_text("utf-8")
    with pytest.raises(SystemExit, match="stray"):
        licences.write([tmp_path / "stray.dll"], folder)


@pytest.mark.parametrize("system", ["windows", "macos", "linux"])
def test_the_icon_is_drawn_from_the_svg(qapp, tmp_path, system):
    with Image.open(icons.write(tmp_path, system)) as icon:
        pixels = icon.convert("RGBA")
    assert pixels.getpixel((0, 0))[3] == 0 and pixels.getpixel((pixels.width // 2, 50)) == (0x56, 0x36, 0xC4, 255)


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "$b.dll").touch()
    assert nsis.removal_script(tmp_path) == 'Delete "$INSTDIR\\a\\$$b.dll"\nRMDir "$INSTDIR\\a"\n'


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_menu_entry_quotes_its_path_and_spares_another_command(tmp_path):
    folder = shutil.copytree(HERE / "linux", tmp_path / "é $5 100%" / "desktop").parent
    for name in ("logit-lab.svg", "logit-lab.png"):
        (folder / "desktop" / name).touch()
    (other := tmp_path / ".local/bin/logit-lab").parent.mkdir(parents=True)
    other.write_text("pipx's")
    script, home = shutil.copy(HERE / "linux" / "add-to-menu", folder), {"HOME": str(tmp_path), "PATH": os.defpath}
    subprocess.run([script], env=home, check=True)
    entry = tmp_path / ".local/share/applications/logit-lab.desktop"
    assert f'Exec="{tmp_path}/é \\\\$5 100%%/Logit Lab" %f' in entry.read_text("utf-8")
    subprocess.run([script, "--remove"], env=home, check=True)
    assert not entry.exists() and other.read_text() == "pipx's"


def test_about_shows_the_version_and_every_licence(qtbot, tmp_path, monkeypatch):
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QWidget

    from gui.dialogs.about import About

    (tmp_path / "Qt and PySide6.txt").write_text("<b>GNU</b> LESSER")
    monkeypatch.setattr("gui.files.places.LICENCES", tmp_path)
    qtbot.addWidget(parent := QWidget())
    about, pages = About(parent), []
    for _ in range(about.contents.count()):
        pages.append(about.page.toPlainText())
        qtbot.keyClick(about.contents, Qt.Key.Key_Down)
    summary, own, data, qt = pages
    assert VERSION in summary and "LGPL" in summary
    assert own.startswith("MIT") and "CC BY" in data and qt == "<b>GNU</b> LESSER"
