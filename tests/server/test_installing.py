import ast
import os
import re
import subprocess
import sys
from importlib.metadata import version
from zipfile import ZipFile

import pytest

from club.bootstrap import pip
from club.bootstrap.environment import Environment
from club.server.trouble import Trouble
from harness.client import play_on
from harness.server import ROOT, ClubServer
from harness.services import free_port
from tests.server.clubs import fails
from tools import lock

REAL_RUN = subprocess.run
BASE, DEV = {"base": ["django"]}, {"base": ["django"], "dev": ["pytest"]}


@pytest.mark.server
def test_the_wheel_serves_a_whole_match_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    ZipFile(wheel).extractall(installed := tmp_path / "site-packages")
    [entry_points] = installed.glob("*.dist-info/entry_points.txt")
    assert "pepan-durak = club.cli:main" in entry_points.read_text()

    server = ClubServer(tmp_path / "elsewhere", env={"PYTHONPATH": str(installed)})
    server.starts_migrated = server.starts_forked = False
    server.program = [sys.executable, "-P", "-m", "club.cli"]
    assert "clone the project" in fails(server, "bench")
    with server:
        members = [server.visitor(), server.visitor()]
        for name, member in zip(("Anna", "Bert"), members, strict=True):
            member.post("/join/", username=name, password="acorn ace")
        table = members[0].post("/tables/new/", seats=2).headers["Location"]
        members[1].post(f"{table}sit/")
        page = members[0].http.get(table, follow_redirects=True)
        files = set(re.findall(r'/static/[^"#]+', page.text))
        assert files and all(members[0].get(path).is_success for path in files)
        match = int(page.url.path.split("/")[2])
        assert play_on([member.open_match(match) for member in members])["turn"] is None
    assert "Traceback" not in server.output()


@pytest.mark.server
def test_an_old_python_gets_one_sentence():
    ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 4))
    as_old = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run.py')"
    result = subprocess.run([sys.executable, "-c", as_old], cwd=ROOT, capture_output=True)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and b"needs Python 3.11" in line


def test_the_lock_is_for_todays_requirements_and_is_what_the_tests_run_on():
    assert lock.LOCK.read_text().startswith(lock.heading() + "\n")
    assert f"twisted=={version('twisted')}\n" in lock.LOCK.read_text()


def make_wheel(folder, release, tag="py3-none-any"):
    with ZipFile(folder / f"acorn-{release}-{tag}.whl", "w") as wheel:
        wheel.writestr("acorn.py", f"print({release})")
        about = f"acorn-{release}.dist-info"
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: acorn\nVersion: {release}"
        )
        wheel.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}")
        wheel.writestr(f"{about}/RECORD", "")


@pytest.mark.server
def test_real_pip_installs_the_locked_wheel_and_each_failure_names_its_cause(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.upper().startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{free_port()}/")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    (tmp_path / "requirements.lock").write_text("acorn==1\n")
    environment, wanted = Environment(tmp_path), {"base": ["acorn"]}
    with pytest.raises(Trouble, match="Connect the laptop to the internet"):
        environment.provide(wanted)

    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    make_wheel(tmp_path, 1, tag="cp27-cp27m-win32")
    (tmp_path / "acorn-1.tar.gz").touch()
    with pytest.raises(Trouble, match="not offered ready-made"):
        environment.provide(wanted)
    assert "acorn" in (environment.folder / "pip.log").read_text()

    make_wheel(tmp_path, 1)
    make_wheel(tmp_path, 2)
    environment.provide(wanted)
    assert subprocess.check_output([environment.python, "-c", "import acorn"]) == b"1\n"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Access is denied: 'x.pyd'", "could not be written"),
        ("HINT: this system does not have Windows Long Path support enabled", "too long"),
        ("connection broken by SSLCertVerificationError\nNo matching distribution", "date"),
        ("something new", "see below"),
    ],
)
def test_other_causes_are_told_apart(output, cause):
    assert cause in pip.cause_in(output, ROOT)


class FakePip:
    def __init__(self, checkout):
        self.calls, self.failure, self.made = [], None, 0
        self.environment = Environment(checkout)

    def install(self, python, requirements, lock, log, afresh):
        self.calls.append((requirements, afresh))
        if self.failure:
            raise self.failure

    def run(self, command, **options):
        if "venv" in command:
            self.made += 1
            self.become("3.11")
            return subprocess.CompletedProcess(command, 0)
        return REAL_RUN(command, **options)

    def become(self, python):
        self.environment.python.parent.mkdir(exist_ok=True)
        self.environment.python.write_text(f"#!/bin/sh\necho {python}")
        self.environment.python.chmod(0o755)


@pytest.fixture
def fake(monkeypatch, tmp_path):
    (tmp_path / "requirements.lock").write_text("django==5.2\n")
    fake = FakePip(tmp_path)
    monkeypatch.setattr(pip, "install", fake.install)
    monkeypatch.setattr(subprocess, "run", fake.run)
    return fake


@pytest.mark.server
def test_pip_runs_only_when_the_requirements_or_the_lock_have_changed(fake, tmp_path):
    for groups in (BASE, BASE, DEV, BASE, DEV):
        fake.environment.provide(groups)
    assert len(fake.calls) == 2
    fake.environment.provide({"base": ["django", "segno"]})
    assert "segno" in fake.calls[2][0]
    (tmp_path / "requirements.lock").write_text("django==5.2.1\n")
    fake.environment.provide({"base": ["django", "segno"]})
    assert (len(fake.calls), fake.made) == (4, 1)


@pytest.mark.parametrize("failure", [KeyboardInterrupt, Trouble])
@pytest.mark.server
def test_an_installation_that_was_cut_off_is_done_afresh(fake, failure):
    fake.failure = failure
    with pytest.raises(failure):
        fake.environment.provide(BASE)
    fake.failure = None
    fake.environment.provide(BASE)
    assert [afresh for _, afresh in fake.calls] == [False, True]


@pytest.mark.server
def test_failing_to_add_the_test_tools_offline_leaves_the_server_ready(fake):
    fake.environment.provide(BASE)
    fake.failure = pip.NothingChanged
    with pytest.raises(Trouble):
        fake.environment.provide(DEV)
    fake.environment.provide(BASE)
    assert len(fake.calls) == 2


@pytest.mark.parametrize("python", ["gone", "3.14"])
@pytest.mark.server
def test_an_environment_whose_python_is_gone_or_another_is_made_again(fake, python):
    fake.environment.provide(BASE)
    fake.become(python)
    if python == "gone":
        fake.environment.python.unlink()
    fake.environment.provide(BASE)
    assert (len(fake.calls), fake.made) == (2, 2)
