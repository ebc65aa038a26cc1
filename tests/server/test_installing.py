import ast
import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from club import bootstrap
from club.server.trouble import Trouble
from tests.server.clubs import fails
from tests.support.client import play_on
from tests.support.server import ROOT, ClubServer

BASE, DEV = {"base": ["django"]}, {"base": ["django"], "dev": ["pytest"]}


def test_the_wheel_serves_a_whole_match_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    ZipFile(wheel).extractall(installed := tmp_path / "site-packages")
    [entry_points] = installed.glob("*.dist-info/entry_points.txt")
    assert "pepan-durak = club.cli:main" in entry_points.read_text()

    server = ClubServer(tmp_path / "elsewhere", env={"PYTHONPATH": str(installed)})
    server.starts_migrated = False
    server.program = [sys.executable, "-P", "-m", "club.cli"]
    assert "clone the project" in fails(server, "bench")
    with server:
        members = [server.visitor(), server.visitor()]
        for name, member in zip(("Anna", "Bert"), members, strict=True):
            member.post("/join/", username=name, password="acorns")
        table = members[0].post("/tables/new/", seats=2).headers["Location"]
        members[1].post(f"{table}sit/")
        page = members[0].http.get(table, follow_redirects=True)
        files = set(re.findall(r'/static/[^"#]+', page.text))
        assert files and all(members[0].get(path).is_success for path in files)
        match = int(page.url.path.split("/")[2])
        assert play_on([member.open_match(match) for member in members])["turn"] is None
    assert "Traceback" not in server.output()


def test_an_old_python_gets_one_sentence():
    ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 4))
    as_old = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run.py')"
    result = subprocess.run([sys.executable, "-c", as_old], cwd=ROOT, capture_output=True)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and b"needs Python 3.11" in line


class Pip:
    """Stands in for pip, which would need the internet."""

    def __init__(self):
        self.calls, self.outcome = [], 0

    def __call__(self, command, **options):
        self.calls.append(command)
        if self.outcome is KeyboardInterrupt:
            raise KeyboardInterrupt
        return self.outcome


@pytest.fixture
def pip(monkeypatch, tmp_path):
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(bootstrap, "RECEIPT", tmp_path / "installed.json")
    monkeypatch.setattr(bootstrap, "_has_pip", bootstrap.PYTHON.exists)
    monkeypatch.setattr(bootstrap, "_make_environment", bootstrap.PYTHON.touch)
    monkeypatch.setattr(subprocess, "call", fake := Pip())
    return fake


def test_pip_runs_only_when_the_requirements_have_changed(pip):
    for groups in (BASE, BASE, DEV, BASE, DEV):
        bootstrap.install(groups)
    assert len(pip.calls) == 2
    bootstrap.install({"base": ["django", "segno"]})
    assert "segno" in pip.calls[2]


def test_an_interrupted_installation_is_done_afresh(pip):
    pip.outcome = KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        bootstrap.install(BASE)
    pip.outcome = 0
    bootstrap.install(BASE)
    assert ["--ignore-installed" in call for call in pip.calls] == [False, True]


def test_failing_to_add_the_test_tools_offline_leaves_the_server_ready(pip):
    bootstrap.install(BASE)
    pip.outcome = 1
    with pytest.raises(Trouble, match="internet"):
        bootstrap.install(DEV)
    bootstrap.install(BASE)
    assert len(pip.calls) == 2


def test_an_environment_whose_python_is_gone_is_made_again(pip):
    bootstrap.install(BASE)
    bootstrap.PYTHON.unlink()
    bootstrap.install(BASE)
    assert bootstrap.PYTHON.exists() and len(pip.calls) == 2
