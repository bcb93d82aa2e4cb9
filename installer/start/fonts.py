"""A bare Linux has no font, and a plain user cannot install one."""

import os
from pathlib import Path


def ensure_a_font(spare: Path, root: Path = Path("/")) -> None:
    """Turn to the fonts in `spare` only if the system has none."""
    has_fonts = (root / "etc/fonts/fonts.conf").exists() and any((root / "usr/share/fonts").rglob("*.[ot]t[fc]"))
    if not has_fonts:
        os.environ.setdefault("FONTCONFIG_FILE", str(spare / "fonts.conf"))
