"""Zip files that keep run bits and links, and have the same bytes for the same content."""

import stat
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo


def pack(folder: Path, target: Path, compressed: bool = True) -> None:
    files = [path for path in folder.rglob("*") if path.is_symlink() or path.is_file()]
    with ZipFile(target, "w") as archive:
        # The top folder's files come last, so that no launcher shows until all is unpacked.
        for file in sorted(files, key=lambda path: (path.parent == folder, path)):
            entry = ZipInfo(file.relative_to(folder).as_posix())
            if file.is_symlink():
                mode, content = stat.S_IFLNK | 0o755, bytes(file.readlink())
            else:
                runs = file.stat().st_mode & stat.S_IXUSR
                mode, content = stat.S_IFREG | (0o755 if runs else 0o644), file.read_bytes()
            entry.external_attr = mode << 16
            archive.writestr(entry, content, ZIP_DEFLATED if compressed else ZIP_STORED, 9)


def unpack(source: Path, folder: Path) -> None:
    """Unpack one of ours as a Mac does. `ZipFile` alone drops run bits and links."""
    with ZipFile(source) as archive:
        for entry in archive.infolist():
            path, mode = Path(archive.extract(entry, folder)), entry.external_attr >> 16
            if stat.S_ISLNK(mode):
                path.unlink()
                path.symlink_to(archive.read(entry).decode())
            else:
                path.chmod(stat.S_IMODE(mode))
