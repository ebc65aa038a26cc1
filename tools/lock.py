"""`run.py lock [--check]`: the versions that a first start installs, and the downloads' files."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path

from club.installation import PYTHONS, ROOT
from club.server.trouble import Trouble
from tools.package import pins, registries, targets

LOCK = ROOT / "requirements.lock"
# uv's name for each, with its sys_platform and platform_machine.
PLATFORMS = {
    "x86_64-pc-windows-msvc": ("win32", "AMD64"),
    "aarch64-pc-windows-msvc": ("win32", "ARM64"),
    "x86_64-apple-darwin": ("darwin", "x86_64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
    "x86_64-manylinux_2_28": ("linux", "x86_64"),
    "aarch64-manylinux_2_28": ("linux", "aarch64"),
}
TARGETS = list(product(PLATFORMS, PYTHONS))

Target = tuple[str, str]
Versions = dict[str, str]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="lock", description="Renew the two lock files.")
    parser.add_argument("--check", action="store_true", help="only check requirements.lock")
    if not parser.parse_args(arguments).check:
        LOCK.write_text(_renewed(), "utf-8")
        _pin_downloads()
    if _as_lock(_resolve_all({}, "--constraint", str(LOCK))) != LOCK.read_text("utf-8"):
        raise Trouble("requirements.lock does not fit requirements.txt: run python3 run.py lock.")
    print(f"requirements.lock has wheels for all {len(TARGETS)} platforms and Pythons.")
    return 0


def heading() -> str:
    """Its fingerprint lets a quick test tell that the lock is out of date."""
    requirements = (ROOT / "requirements.txt").read_text("utf-8")
    return (
        "# The versions that run.py installs. Do not edit: `python3 run.py lock` renews it.\n"
        f"# For requirements.txt {hashlib.sha256(requirements.encode()).hexdigest()[:16]}"
    )


def _renewed() -> str:
    """Where it can, every platform gets the same version, so that the tests cover them all."""
    with tempfile.TemporaryDirectory() as empty:
        afresh = ("--cache-dir", empty)
        shared: Versions = {}
        for versions in _resolve_all({}, *afresh).values():
            for name, version in versions.items():
                shared[name] = min(version, shared.get(name, version), key=_numbers)
        return _as_lock(_resolve_all(shared, *afresh))


def _pin_downloads() -> None:
    chosen = {each: registries.newest_python(each) for each in (*targets.TARGETS, targets.BUILDER)}
    for target in targets.TARGETS:
        versions = _resolve((target.uv_platform, targets.PYTHON), {}, ("--constraint", str(LOCK)))
        chosen[target] |= registries.best_wheels(target, versions)
    pins.store(chosen)


def _resolve_all(preferred: Versions, *options: str) -> dict[Target, Versions]:
    return {target: _resolve(target, preferred, options) for target in TARGETS}


def _resolve(target: Target, preferred: Versions, options: tuple[str, ...]) -> Versions:
    platform, python = target
    with tempfile.TemporaryDirectory() as folder:
        # uv keeps what its output file holds, if it can.
        output = Path(folder, "versions.txt")
        output.write_text("".join(f"{name}=={version}\n" for name, version in preferred.items()))
        command = [
            *(sys.executable, "-m", "uv", "pip", "compile", "requirements.txt", *options),
            *("--only-binary=:all:", "--python-version", python, "--python-platform", platform),
            *("--output-file", str(output), "--no-python-downloads"),
        ]
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": targets.OLDEST_MACOS}
        # What one target fetched serves most others, so the index is not asked thirty times.
        for attempt in ([*command, "--offline"], command):
            done = subprocess.run(attempt, cwd=ROOT, env=env, capture_output=True, text=True)
            if done.returncode == 0:
                return dict(re.findall(r"^([\w.-]+)==(\S+)", output.read_text(), re.MULTILINE))
    raise Trouble(f"No wheels were found for Python {python} on {platform}:\n{done.stderr}")


def _as_lock(resolved: dict[Target, Versions]) -> str:
    by_name: defaultdict[str, dict[Target, str]] = defaultdict(dict)
    for target, versions in resolved.items():
        for name, version in versions.items():
            by_name[name][target] = version
    lines = [line for name in sorted(by_name) for line in _pins(name, by_name[name])]
    return "\n".join([heading(), *lines, ""])


def _pins(name: str, versions: dict[Target, str]) -> list[str]:
    """A marker says no more than it must."""
    if len(distinct := set(versions.values())) == 1:
        return [f"{name}=={distinct.pop()}"]
    lines = []
    for (platform, python), version in versions.items():
        marker = "sys_platform == '{}' and platform_machine == '{}'".format(*PLATFORMS[platform])
        if any(versions.get((platform, other), version) != version for other in PYTHONS):
            marker += f" and python_version == '{python}'"
        lines.append(f"{name}=={version} ; {marker}")
    return list(dict.fromkeys(lines))


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
