"""A base game is one folder and one line. This adds tests/toy_base/ to a copy of the source."""

import os
import shutil
import subprocess
import sys
from dataclasses import MISSING, fields
from pathlib import Path

from bot.core.base_game import BaseGame

ROOT = Path(__file__).parents[3]


def test_a_toy_base_plays_under_its_own_name(tmp_path):
    shutil.copytree(ROOT / "bot", tmp_path / "bot")
    shutil.copytree(ROOT / "tests/toy_base", tmp_path / "bot/core/bases/toy")
    names = tmp_path / "bot/core/rules/checks.py"
    line = '    FIFTH = "fifth"\n'
    names.write_text(names.read_text("utf-8").replace(line, f'{line}    TOY = "toy"\n'), "utf-8")
    checks = Path(__file__).with_name("toy_base_checks.py")
    # The copy of `bot` is found first, and the rest is the repository's own.
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-o",
        "pythonpath=",
        "-p",
        "no:cacheprovider",
        checks,
    ]
    ran = subprocess.run(
        [*command, "-p", "no:cacheprovider", "--basetemp", tmp_path / "temp"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_a_base_game_can_leave_nothing_out():
    assert all(each.default is each.default_factory is MISSING for each in fields(BaseGame))
