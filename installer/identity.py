"""What the program tells Windows and macOS about itself."""

import re

from installer.project import NAME, VERSION

BUNDLE_ID = "org.logit-lab.LogitLab"
_SCENE = "org.logit-lab.scene"

MACOS_PLIST = {
    "CFBundleExecutable": NAME,
    "LSBackgroundOnly": False,  # PyInstaller would set it, since one of the two programs has a console
    "NSHighResolutionCapable": True,
    "LSApplicationCategoryType": "public.app-category.education",
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _SCENE,
            "UTTypeDescription": "Logit Lab scene",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["logit"]},
        }
    ],
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Logit Lab scene",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "icon.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_SCENE],
        },
        {
            "CFBundleTypeName": "Table or lesson",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",  # offered under Open With, but never taken from Excel
            "CFBundleTypeExtensions": ["csv", "tsv", "txt", "xlsx", "xls", "ods", "toml"],
        },
    ],
}


def windows_version(program: str) -> object:
    """Gives the name that Task Manager and Open With show."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", VERSION)), 0, 0, 0)[:4]
    facts = {"ProductName": NAME, "FileDescription": NAME, "OriginalFilename": f"{program}.exe"}
    facts |= {"ProductVersion": VERSION, "FileVersion": VERSION}
    english = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    parts = [info.StringFileInfo([english]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])]
    return info.VSVersionInfo(info.FixedFileInfo(filevers=numbers, prodvers=numbers), parts)
