"""Programs for other systems, from conda-forge."""

import asyncio
import shutil
import tempfile
from pathlib import Path

import rattler
from rattler.package_streaming import download_and_extract

# The oldest system that the programs must run on.
_SYSTEMS = {
    "win": {"__win": "10"},
    "osx": {"__unix": "0", "__osx": "11"},
    "linux": {"__unix": "0", "__glibc": "2.28"},
}


def unpack(spec: str, platform: str, folder: Path, licences: Path) -> None:
    """Unpack a package and all that it needs. No path is written into them, so they can move."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            asyncio.run(_fetch(spec, platform, Path(scratch)))
        except Exception as error:  # rattler's errors have no common class
            raise OSError(f"conda-forge gave no {spec} for {platform}: {error}") from error
        for package in sorted(Path(scratch).iterdir()):
            if (texts := package / "info/licenses").is_dir():
                shutil.copytree(texts, licences / package.name, dirs_exist_ok=True)
            shutil.rmtree(package / "info")
            shutil.copytree(package, folder, symlinks=True, dirs_exist_ok=True)


async def _fetch(spec: str, platform: str, folder: Path) -> None:
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in _SYSTEMS[platform.partition("-")[0]].items()
    ]
    records = await rattler.solve(
        ["conda-forge"], [spec], platforms=[platform, "noarch"], virtual_packages=system
    )
    client = rattler.Client.default_client()
    for it in records:
        name = f"{it.name.normalized}-{it.version}"
        digest, _ = await download_and_extract(client, it.url, folder / name)
        if digest != it.sha256:
            raise OSError(f"{it.file_name} does not match its checksum")
