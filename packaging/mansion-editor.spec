"""Both programs in one folder that needs no Python: `pyinstaller packaging/mansion-editor.spec`.

It builds for the system that it runs on. Install this checkout first, with `pip install -e ".[freeze]"`.
"""

import runpy
import shutil
import site
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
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
    *copy_metadata("qtawesome"),
    *collect_data_files("qtawesome", includes=["fonts/materialdesignicons6-*"]),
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


def without_gtk(binaries):
    """Qt's GTK theme goes, with what only it needs. It would load the desktop's GTK modules, of another version."""

    def with_imports(sources):
        return {Path(name).name for source in sources for name in (source, *dict(get_imports(source)))}

    if not (gtk := with_imports(source for name, source, _ in binaries if "libqgtk3" in name)):
        return binaries
    unused = gtk - with_imports(source for name, source, _ in binaries if Path(name).name not in gtk)
    return [each for each in binaries if Path(each[0]).name not in unused]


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
        exclude_binaries=True,
    )
    return executable, without_gtk(found.binaries), found.datas


# The window comes last, because a macOS bundle takes its manner from the last program.
folder = COLLECT(*program("mansion"), *program("mansion-editor"), name=PROJECT.name)
beside = Path(folder.name)
runpy.run_path(HERE / "licences.py")["gather"](PROJECT, beside / "licences")
binaries = [Path(source) for _, source, kind in folder.toc if kind == "BINARY" and not Path(source).name.startswith("libpython")]
copied = [each for each in binaries if not any(map(each.is_relative_to, site.getsitepackages()))]
for library in runpy.run_path(HERE / "system_libraries.py")["gather"](copied, beside / "licences/system"):
    print(f"Add the licence of {library} to {beside / 'licences/system'} before you pass this build on.")

if sys.platform == "linux":
    shutil.copytree(HERE / "linux", beside / "desktop")
    shutil.copy(ROOT / "resources/icon.svg", beside / "desktop")
elif sys.platform == "darwin":
    kinds = {
        f"org.mansion-editor.{ending}": {"public.filename-extension": [ending], "public.mime-type": [mime]}
        for ending, mime in {"mansion": "application/x-mansion", "game": "application/x-mansion-game"}.items()
    }
    BUNDLE(
        folder,
        Tree(beside / "licences", "licences"),
        name="Mansion Editor.app",
        icon=icon(),
        bundle_identifier="org.mansion-editor",
        version=PROJECT.version,
        info_plist={
            "CFBundleExecutable": "mansion-editor",
            "CFBundleDocumentTypes": [{"CFBundleTypeRole": "Editor", "LSItemContentTypes": [kind]} for kind in kinds],
            "UTExportedTypeDeclarations": [
                {"UTTypeIdentifier": kind, "UTTypeConformsTo": ["public.json"], "UTTypeTagSpecification": tags}
                for kind, tags in kinds.items()
            ],
        },
    )
