"""The files that a host installs from."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.process import ROOT


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_understands_every_line_of_the_unit(tmp_path):
    unit = (ROOT / "docs/cageside.service").read_text("utf-8")
    (file := tmp_path / "cageside.service").write_text(
        unit.replace("/opt/cageside/bin/cageside", sys.executable)
    )
    verified = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True, check=True)
    assert file.name not in verified.stderr


def test_the_readme_names_the_pythons_that_pip_accepts():
    oldest, newest = re.search(
        r"Python 3\.(\d+) to 3\.(\d+)", (ROOT / "README.md").read_text("utf-8")
    ).groups()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">=3.{oldest},<3.{int(newest) + 1}"


def test_a_panel_installs_what_pip_does():
    def names(requirements):
        return {re.match(r"[\w.-]+", each)[0] for each in requirements if not each.startswith(("#", "-"))}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert names((ROOT / "requirements.txt").read_text("utf-8").splitlines()) == names(
        project["dependencies"]
    )
