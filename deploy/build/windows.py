"""The package for Windows: a zip with its own Python, which needs no network."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import pefile

from deploy.build import conda, laptop
from deploy.build.project import NAME

# Windows allows 259 characters, so this leaves 150 for the folder that it is unpacked in.
LONGEST_PATH = 108
_UNUSED = (
    *("include", "libs", "Library", "Scripts", "Tools", "etc", "share", "**/*.pdb"),
    *("DLLs/_tkinter.pyd", "DLLs/*_test*.pyd", "tcl*.dll", "tk*.dll", "pythonw.exe"),
    *(f"Lib/{it}" for it in ("ensurepip", "idlelib", "test", "tkinter", "turtledemo", "venv")),
    *("Lib/site-packages/bin", "Lib/site-packages/numpy/**/tests", "**/__pycache__"),
    "DLLs/_wmi.pyd",  # `platform` does without it, and it crashes Wine, where the package is tried
)
_PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|avicap32|bcrypt|bcryptprimitives|comdlg32|crypt32|d3d11"
    r"|d3dcompiler_47|dxgi|gdi32|iphlpapi|kernel32|mf|mfplat|mfreadwrite|msvcrt|ncrypt|ntdll|ole32"
    r"|oleaut32|propsys|psapi|rpcrt4|secur32|shell32|shlwapi|user32|userenv|version|winmm|ws2_32"
    r"|wsock32)\.dll"
)
# zbar needs Visual C++ 2013. Where that is missing, the scanner does without and doctor says so.
_OPTIONAL = "pyzbar"


def build(bundle: Path, dist: Path) -> Path:
    print("Assembling the package for Windows...", flush=True)
    package = dist / f"{NAME}-windows"
    python = package / "python"
    site = python / "Lib/site-packages"
    conda.unpack(f"python={laptop.PYTHON}", "win-64", python, package / "licences")
    # Beside python.exe they are found with no help from PATH.
    for library in (python / "Library/bin").glob("*.dll"):
        library.replace(python / library.name)
    # Unlike pip, uv judges the pins' markers as Windows would.
    laptop.run_tool(
        *("uv", "pip", "install", "--quiet", "--link-mode", "copy", "--only-binary", ":all:"),
        *("--python-platform", "windows", "--python-version", laptop.PYTHON),
        *("--target", site, "--requirements", laptop.PINS),
    )
    for pattern in _UNUSED:
        for path in list(python.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    # With this file, Python ignores the registry and the user's PYTHON* variables.
    (python / "python._pth").write_text("DLLs\nLib\nLib/site-packages\n")
    laptop.fill(package, site, bundle)
    script = (laptop.FILES / "larp-terminal.bat").read_text(encoding="utf-8")
    (package / "larp-terminal.bat").write_text(script, encoding="utf-8", newline="\r\n")
    if found := list(faults(package)):
        raise OSError("\n".join(["a fresh Windows could not run the package.", *found]))
    # It has no top folder, because Explorer makes one.
    return Path(shutil.make_archive(str(package), "zip", package))


def faults(package: Path) -> Iterator[str]:
    """What Wine would not show: it has longer paths, and more libraries, than Windows."""
    files = sorted(it.relative_to(package) for it in package.rglob("*"))
    shipped = {it.name.lower() for it in files}
    for file in files:
        if len(str(file)) > LONGEST_PATH:
            yield f"{file} is longer than {LONGEST_PATH} characters."
        if file.suffix in (".exe", ".dll", ".pyd") and _OPTIONAL not in file.parts:
            for name in sorted(_imports(package / file) - shipped):
                if not _PART_OF_WINDOWS.fullmatch(name):
                    yield f"{file} needs {name}."


def _imports(file: Path) -> set[str]:
    with pefile.PE(file, fast_load=True) as program:
        table = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]
        program.parse_data_directories([table], import_dllnames_only=True)
        return {it.dll.decode().lower() for it in getattr(program, "DIRECTORY_ENTRY_IMPORT", ())}
