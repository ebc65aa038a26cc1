"""The checks of `run.py package`, on small invented downloads. The real build takes minutes."""

import hashlib
import json
import os
import re
import shutil
import struct
from importlib.metadata import distribution

import pytest

from club.installation import ROOT
from club.server.trouble import Trouble
from tools import catalogues
from tools.package import assembly, command, guide, licences, pins, registries, zips
from tools.package.mac_binaries import PROCESSORS
from tools.package.targets import APPLE_SILICON, INTEL_MAC, TARGETS, WINDOWS

PAGE = 4096


def write(path, content="", mode=0o644):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    path.chmod(mode)
    return path


def mach_o(target=APPLE_SILICON, needs="/usr/lib/libSystem.B.dylib", macos=11, signed=True):
    """A library of two pages, which looks for others in ../lib."""
    commands = [
        struct.pack("<6I64s", 0xC, 88, 24, 0, 0, 0, needs.encode()),
        struct.pack("<3I28s", 0x8000001C, 40, 12, b"@loader_path/../lib/"),
        struct.pack("<6I", 0x32, 24, 1, macos << 16, 0, 0),
        *[struct.pack("<4I", 0x1D, 16, 2 * PAGE, 124)] * signed,
    ]
    size = sum(map(len, commands))
    header = struct.pack("<8I", 0xFEEDFACF, PROCESSORS[target], 0, 6, len(commands), size, 0, 0)
    code = b"".join([header, *commands]).ljust(2 * PAGE, b"\0")
    hashes = b"".join(hashlib.sha256(code[at : at + PAGE]).digest() for at in (0, PAGE))
    directory = struct.pack(">9I4B", 0xFADE0C02, 104, 0, 0, 40, 0, 0, 2, 2 * PAGE, 32, 2, 0, 12)
    return code + struct.pack(">5I", 0xFADE0CC0, 124, 1, 0, 20) + directory + hashes


@pytest.fixture
def mac(tmp_path):
    folder = tmp_path / "content"
    write(folder / APPLE_SILICON.launcher, mode=0o755)
    write(folder / "program" / APPLE_SILICON.python, mach_o(needs="@rpath/libz.1.dylib"), 0o755)
    write(folder / "program/lib/libz.1.3.dylib", mach_o())
    (folder / "program/lib/libz.1.dylib").symlink_to("libz.1.3.dylib")
    return folder


def faults(folder, target=APPLE_SILICON):
    zips.pack(folder, download := folder.with_suffix(".zip"))
    shutil.rmtree(unpacked := folder.with_name("unpacked"), ignore_errors=True)
    return "\n".join(command.faults_of(download, target, unpacked))


def test_a_sound_mac_download_passes_only_for_its_own_processor(mac):
    assert not faults(mac)
    assert "another processor" in faults(mac, INTEL_MAC)


@pytest.mark.parametrize(
    ("library", "fault"),
    [
        (mach_o()[:5000] + b"!" + mach_o()[5001:], "changed after it was signed"),
        (mach_o(signed=False), "is not signed"),
        (mach_o(macos=14), "needs macOS 14.0"),
        (mach_o(needs="@rpath/libreadline.8.dylib"), "needs @rpath/libreadline"),
        (mach_o(needs="/opt/homebrew/lib/libz.1.dylib"), "needs /opt/homebrew"),
    ],
    ids=["patched", "unsigned", "too new", "left out", "from elsewhere"],
)
def test_a_library_that_a_mac_would_refuse_is_found(mac, library, fault):
    write(mac / "program/packages/fast.so", library)
    assert fault in faults(mac)


def test_lost_run_bits_and_broken_links_are_found(mac):
    (mac / APPLE_SILICON.launcher).chmod(0o644)
    (mac / "program/lib/libz.1.3.dylib").unlink()
    found = faults(mac)
    assert "command has no run bits" in found and "libz.1.dylib is a link" in found


def test_a_dll_that_windows_lacks_is_found(tmp_path):
    [program] = (each for each in distribution("pip").files if each.name == "t64.exe")
    write(tmp_path / "content/program/python.exe", program.read_binary())
    assert faults(tmp_path / "content", WINDOWS).count("needs") == 1
    shutil.copy(program.locate(), tmp_path / "content/program/SHLWAPI.dll")
    assert not faults(tmp_path / "content", WINDOWS)


def test_too_many_bytes_and_too_long_a_name_are_found(mac, monkeypatch):
    monkeypatch.setattr(command, "MOST_BYTES", 100)
    write(mac / ("n" * 131))
    assert re.search("must stay under 100.\n.*too long a name", faults(mac))


def test_a_zips_bytes_depend_on_neither_time_nor_umask(mac, tmp_path):
    zips.pack(mac, tmp_path / "first.zip")
    os.utime(mac / APPLE_SILICON.launcher, (0, 10**9))
    (mac / APPLE_SILICON.launcher).chmod(0o700)
    zips.pack(mac, tmp_path / "second.zip")
    assert (tmp_path / "first.zip").read_bytes() == (tmp_path / "second.zip").read_bytes()


def test_the_gpl_is_found_in_source_and_in_what_a_package_declares(tmp_path):
    write(tmp_path / "packages/chardet-7.8.dist-info/METADATA", "Once LGPL. No longer LGPL.")
    assert not list(licences.gpl_faults(tmp_path))
    write(
        tmp_path / "packages/chardet-7.8.dist-info/METADATA",
        "Name: chardet\nVersion: 7.8\nLicense: LGPL",
    )
    write(tmp_path / "packages/tool.py", "# under the GNU Lesser General Public License")
    about = {"name": "readline", "version": "8", "license": "GPL-3.0-only"}
    write(tmp_path / "conda/info/index.json", json.dumps(about))
    write(tmp_path / "packages/chardet-7.8.dist-info/LICENSE")
    assert licences.add(tmp_path, [tmp_path / "conda"]) == ["readline 8 has no licence text."]
    found = " ".join(licences.gpl_faults(tmp_path))
    assert "METADATA" in found and "tool.py" in found and "licences/README.txt" in found


def test_readline_is_left_out_and_links_stay_links(tmp_path):
    for name in ("readline", "_ssl"):
        write(tmp_path / f"conda/lib/python3.13/lib-dynload/{name}.cpython-313-darwin.so")
    (tmp_path / "conda/lib/libz.1.dylib").symlink_to("libz.1.3.dylib")
    assembly.add_python(program := tmp_path / "program", INTEL_MAC, [tmp_path / "conda"])
    assert [each.name for each in program.rglob("*.so")] == ["_ssl.cpython-313-darwin.so"]
    assert (program / "lib/libz.1.dylib").is_symlink()


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)
def test_the_pins_and_the_launcher_fit_the_rest_of_the_project(target):
    assert len(pins.pins_of(target, ".whl")) > 30 and not pins.faults(target)
    python = f"program/{target.python}".replace("/", "\\" if target.is_windows else "/")
    assert python in (ROOT / target.launcher).read_text("utf-8")


def test_a_wheel_of_another_version_or_with_another_hash_is_refused(tmp_path, monkeypatch):
    wheel = write(tmp_path / "django-1.0-py3-none-any.whl", "as pinned")
    monkeypatch.setattr(pins, "LOCK", tmp_path / "downloads.lock")
    monkeypatch.setattr(registries, "CACHE", tmp_path)
    monkeypatch.setattr(registries, "_pip_download", lambda *_: None)
    pins.store({WINDOWS: {wheel.name: pins.digest_of(wheel)}})
    assert registries.wheels(WINDOWS) == [wheel] and pins.faults(WINDOWS)
    write(wheel, "changed")
    with pytest.raises(Trouble, match=wheel.name):
        registries.wheels(WINDOWS)


def test_the_guide_has_three_languages_needs_no_other_file_and_names_real_buttons():
    page = guide.render(WINDOWS)
    assert "Start on Windows" in page and "Open Anyway" not in page
    assert not re.search(r'src=|url\(|href="[^#]', page)
    guides = dict(re.findall(r'(?s)<article id="(\w+)"(.*?)</article>', page))
    buttons = ("Organiser", "Club settings", "Poster", "Restore a backup", "Download a backup")
    for language in catalogues.LANGUAGES:
        catalogue = catalogues.stored(language, "django")
        assert all(f"<b>{catalogue[each].string}</b>" in guides[language] for each in buttons)
