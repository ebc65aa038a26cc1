"""Checks that a download needs no DLL that a new Windows lacks. Wine has more of them."""

import re
from collections.abc import Iterator
from pathlib import Path

import pefile

# Part of Windows 10. The Visual C++ runtime is not.
_SYSTEM = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|crypt32|iphlpapi|kernel32|ntdll|ole32"
    r"|oleaut32|pdh|powrprof|psapi|rpcrt4|shell32|user32|version|winmm|ws2_32)\.dll"
)


def faults(folder: Path) -> Iterator[str]:
    beside_python = {path.name.lower() for path in (folder / "program").iterdir()}
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".exe", ".dll", ".pyd"):
            for name in _imports_of(path):
                if name not in beside_python and not _SYSTEM.fullmatch(name):
                    yield f"{path.relative_to(folder)} needs {name}, which the download lacks."


def _imports_of(path: Path) -> list[str]:
    with pefile.PE(path, fast_load=True) as binary:
        binary.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        return [each.dll.decode().lower() for each in getattr(binary, "DIRECTORY_ENTRY_IMPORT", [])]
