"""Checks what a Mac would refuse in a download, since none can be run here."""

import hashlib
import os
import struct
from collections.abc import Iterator
from pathlib import Path

from macholib import mach_o
from macholib.MachO import MachO, MachOHeader

from tools.package.targets import APPLE_SILICON, INTEL_MAC, OLDEST_MACOS, Target

PROCESSORS = {APPLE_SILICON: 0x0100_000C, INTEL_MAC: 0x0100_0007}

_SYSTEM = ("/usr/lib/", "/System/Library/")
_CODE_DIRECTORY = 0xFADE_0C02
_HASHES = {1: "sha1", 2: "sha256"}


def faults(folder: Path, target: Target) -> Iterator[str]:
    python = folder / "program" / target.python
    for path in (folder / target.launcher, python):
        if not (path.is_file() and path.stat().st_mode & 0o111 == 0o111):
            yield f"{path.relative_to(folder)} has no run bits."
    for path in sorted(folder.rglob("*")):
        if path.is_symlink():
            if not _is_inside(path, folder) or path.readlink().is_absolute():
                yield f"{path.relative_to(folder)} is a link that leads to no file of the download."
        elif path == python or path.suffix in (".so", ".dylib"):
            for fault in _binary_faults(path, folder, target):
                yield f"{path.relative_to(folder)} {fault}."


def _binary_faults(path: Path, folder: Path, target: Target) -> Iterator[str]:
    headers = MachO(path, allow_unknown_load_commands=True).headers
    header = next((each for each in headers if each.header.cputype == PROCESSORS[target]), None)
    if not header:
        yield "is for another processor"
        return
    code = path.read_bytes()[header.offset : header.offset + header.size]
    commands = {load.cmd: command for load, command, _ in header.commands}
    if signature := commands.get(mach_o.LC_CODE_SIGNATURE):
        if not _is_as_signed(code, signature.dataoff):
            yield "was changed after it was signed"
    elif target == APPLE_SILICON:
        yield "is not signed"
    if build := commands.get(mach_o.LC_BUILD_VERSION):
        needed = [build.minos >> 16, build.minos >> 8 & 0xFF]
        if needed > [int(part) for part in OLDEST_MACOS.split(".")]:
            yield f"needs macOS {needed[0]}.{needed[1]}"
    for _, _, library in header.walkRelocatables():
        places = _places_of(library, header, path)
        if not library.startswith(_SYSTEM) and not any(_is_inside(p, folder) for p in places):
            yield f"needs {library}, which neither the download nor macOS has"


def _places_of(library: str, header: MachOHeader, binary: Path) -> list[Path]:
    """Where the loader looks for a library."""
    searched = [
        os.fsdecode(data.rstrip(b"\0"))
        for load, _, data in header.commands
        if load.cmd == mach_o.LC_RPATH
    ]
    names = [library, *(library.replace("@rpath", each) for each in searched)]
    return [
        binary.parent / name.removeprefix("@loader_path").lstrip("/")
        for name in names
        if name.startswith("@loader_path")
    ]


def _is_as_signed(code: bytes, signature_at: int) -> bool:
    """Compare each page with its hash in the signature's code directories (Apple's cs_blobs.h)."""
    signature = code[signature_at:]
    [count] = struct.unpack_from(">8xI", signature)
    blobs = [signature[at:] for [at] in struct.iter_unpack(">4xI", signature[12 : 12 + 8 * count])]
    directories = [blob for blob in blobs if int.from_bytes(blob[:4]) == _CODE_DIRECTORY]
    return bool(directories) and all(_pages_match(code[:signature_at], d) for d in directories)


def _pages_match(code: bytes, directory: bytes) -> bool:
    hashes_at, pages, hash_size, kind, page_bits = struct.unpack_from(">16xI8xI4xBBxB", directory)
    found = b"".join(
        hashlib.new(_HASHES[kind], code[start : start + 2**page_bits]).digest()
        for start in range(0, len(code), 2**page_bits)
    )
    return found == directory[hashes_at : hashes_at + pages * hash_size]


def _is_inside(path: Path, folder: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(folder.resolve())
