"""The systems for which there is a download."""

from typing import NamedTuple

from club import __version__

PYTHON = "3.13"
OLDEST_MACOS = "11.0"


class Target(NamedTuple):
    name: str
    conda_platform: str
    uv_platform: str
    wheel_platform: str

    @property
    def is_windows(self) -> bool:
        return self.conda_platform.startswith("win")

    @property
    def zip_name(self) -> str:
        return f"pepan-durak-{__version__}-{self.name}.zip"

    @property
    def launcher(self) -> str:
        return "Start on Windows.bat" if self.is_windows else "Start on Mac.command"

    @property
    def python(self) -> str:
        """Its path in the folder `program`. The launchers name it too."""
        return "python.exe" if self.is_windows else f"bin/python{PYTHON}"


_MACOS = f"macosx_{OLDEST_MACOS.replace('.', '_')}"
WINDOWS = Target("windows", "win-64", "x86_64-pc-windows-msvc", "win_amd64")
APPLE_SILICON = Target("mac-apple-silicon", "osx-arm64", "aarch64-apple-darwin", f"{_MACOS}_arm64")
INTEL_MAC = Target("mac-intel", "osx-64", "x86_64-apple-darwin", f"{_MACOS}_x86_64")
TARGETS = (WINDOWS, APPLE_SILICON, INTEL_MAC)
# The same Python for the machine that builds, which compiles the bytecode for all of them.
BUILDER = Target("builder", "linux-64", "", "")
