"""Both programs in one folder that needs no Python: `pyinstaller packaging/mansion-editor.spec`.

It builds for the system that it runs on. Install this checkout first, with `pip install -e ".[freeze]"`.
"""

import runpy
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtGui import QImageReader

HERE, WORK = Path(SPECPATH), Path(workpath)
ROOT = HERE.parent
PROJECT = distribution("mansion-editor")
FONTS = ["font_source_sans_pro", "font_source_serif_pro"]
DATA = [
    (ROOT / "resources", "mansion/resources"),
    (ROOT / "docs", "mansion/docs"),
    *copy_metadata(PROJECT.name),
    *(file for package in FONTS for file in collect_data_files(package, includes=["**/*.ttf"])),
]
# Optional imports of our dependencies, which a developer's environment would otherwise drag in.
UNUSED = ["_pytest", "hypothesis", "matplotlib", "mypy", "pytest", "readline", "setuptools", "tkinter", "PySide6.QtQml"]


def icon():
    """In the system's own format. On Linux the desktop entry carries it."""
    ending, side = {"win32": ("ico", 256), "darwin": ("icns", 512)}.get(sys.platform, (None, 0))
    if not ending:
        return None
    reader = QImageReader(str(ROOT / "resources/icon.svg"))
    reader.setScaledSize(reader.size() * (side / reader.size().width()))
    if not reader.read().save(path := str(WORK / f"icon.{ending}")):
        sys.exit(f"Qt could not write {path}.")
    return path


def program(name):
    """The parts of one of the project's entry points."""
    entry = PROJECT.entry_points[name]
    windowed = entry.group == "gui_scripts"
    script = WORK / f"start-{name}.py"
    script.write_text(f"from {entry.module} import {entry.attr}\n\n{entry.attr}()\n")
    found = Analysis([script], datas=DATA, hiddenimports=FONTS, excludes=UNUSED)
    executable = EXE(
        PYZ(found.pure),
        found.scripts,
        name=name,
        icon=icon(),
        console=not windowed,
        argv_emulation=windowed,  # macOS sends a double-clicked file as an event
        exclude_binaries=True,
    )
    # A bundled GTK would load the desktop's own GTK modules, which are built for another version.
    return executable, [each for each in found.binaries if "libqgtk3" not in each[0]], found.datas


# The window comes last, because a macOS bundle takes its manner from the last program.
folder = COLLECT(*program("mansion"), *program("mansion-editor"), name=PROJECT.name)
beside = Path(folder.name)
runpy.run_path(HERE / "licences.py")["gather"](PROJECT, beside / "licences")

if sys.platform == "linux":
    shutil.copytree(HERE / "linux", beside / "desktop")
    shutil.copy(ROOT / "resources/icon.svg", beside / "desktop")
elif sys.platform == "darwin":
    kind = "org.mansion-editor.mansion"
    tags = {"public.filename-extension": ["mansion"], "public.mime-type": ["application/x-mansion"]}
    BUNDLE(
        folder,
        Tree(beside / "licences", "licences"),
        name="Mansion Editor.app",
        icon=icon(),
        bundle_identifier="org.mansion-editor",
        version=PROJECT.version,
        info_plist={
            "CFBundleExecutable": "mansion-editor",
            "CFBundleDocumentTypes": [{"CFBundleTypeRole": "Editor", "LSItemContentTypes": [kind]}],
            "UTExportedTypeDeclarations": [
                {"UTTypeIdentifier": kind, "UTTypeConformsTo": ["public.json"], "UTTypeTagSpecification": tags}
            ],
        },
    )
