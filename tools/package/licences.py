"""Gives a download the licences of what it holds, and finds whatever speaks of the GPL."""

import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright", re.IGNORECASE)
_GPL = re.compile(rb"\b[AL]?GPL|General\s+Public\s+Licen[cs]e")
# These were read, and put no code under the GPL. With another number of mentions, read it again.
_HARMLESS_MENTIONS = {
    # Python's licence, in a table of which releases are compatible with the GPL.
    "licences/python-*/LICENSE": 11,
    "standard/LICENSE.txt": 11,
    "django-*/licenses/LICENSE.python": 11,
    "typing_extensions-*/licenses/LICENSE": 11,
    "zope_interface-*/licenses/LICENSE.txt": 1,  # It is compatible too.
    "licences/liblzma-*/COPYING": 10,  # Of XZ's scripts and tools. The library is 0BSD.
    "chardet-*/METADATA": 2,  # Of its versions before 7.
    "cryptography-*/sboms/cryptography-rust.cyclonedx.json": 1,  # self_cell: Apache, or the GPL.
}
_INTRODUCTION = """\
Pepan Durak comes with the programs and libraries below, which belong to their authors.
Each line names a licence, and the folder in "program" that has its text.

A folder "sboms" beside a licence lists what was compiled into that library, with its authors and
licences. Where one of those offers a choice, it is used under the Apache or the MIT License.
The source of tqdm is in packages/tqdm. It is unchanged, and under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/
"""


def add(program: Path, conda_packages: list[Path]) -> list[str]:
    """Write the folder `licences`. Gives a fault for each package that came without one."""
    folder = program / "licences"
    folder.mkdir()
    listed = [*(_of_conda(each, folder) for each in conda_packages), *_of_wheels(program)]
    lines = [f"{name}: {licence} ({texts.relative_to(program)})" for name, licence, texts in listed]
    (folder / "README.txt").write_text("\n".join([_INTRODUCTION, *lines, ""]), "utf-8")
    return [
        f"{name} has no licence text."
        for name, licence, texts in listed
        # SQLite is in the public domain, and has a blessing instead.
        if licence != "blessing" and not any(_LICENCE_FILE.match(p.name) for p in texts.rglob("*"))
    ]


def gpl_faults(program: Path) -> Iterator[str]:
    """Search every text: source, licences, and what packages declare about themselves."""
    for path in sorted(program.rglob("*")):
        if path.is_file() and b"\0" not in (content := path.read_bytes()):
            known = (count for name, count in _HARMLESS_MENTIONS.items() if path.match(name))
            if (found := len(_GPL.findall(content))) not in (0, next(known, 0)):
                yield f"{path.relative_to(program)} speaks of the GPL (mentions: {found})."


def _of_conda(package: Path, folder: Path) -> tuple[str, str, Path]:
    about = json.loads((package / "info" / "index.json").read_bytes())
    (texts := folder / f"{about['name']}-{about['version']}").mkdir()
    for file in package.glob("info/licenses/*"):
        shutil.copy(file, texts)
    return f"{about['name']} {about['version']}", about["license"], texts


def _of_wheels(program: Path) -> Iterator[tuple[str, str, Path]]:
    for folder in sorted(program.glob("packages/*.dist-info")):
        about = Distribution.at(folder).metadata
        classifiers = (each for each in about.get_all("Classifier", []) if "License ::" in each)
        licence = about.get("License-Expression") or next(classifiers, about.get("License", ""))
        if about["Name"] != "pepan-durak":
            yield f"{about['Name']} {about['Version']}", licence.rpartition(":: ")[2], folder
