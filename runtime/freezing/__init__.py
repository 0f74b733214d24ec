"""The hook that PyInstaller finds through our entry point, so that a frozen program needs no flags."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
