"""A stored spec may import any spec that a release shipped, by the name that it had there."""

import shutil
import subprocess
from pathlib import Path

import pytest

from defcheck_spec.parse.parser import parse
from defcheck_spec.resolve import imports

RELEASED = (Path(__file__).parent / "released-specs.txt").read_text().split()
STORED = """
import "devices.spec"
import "io.spec"
import "iovec.spec"
import "mmap.spec"
import "open.spec"
import "poll.spec"
import "time-types.spec"
import "timers.spec"
include <asm/stat.h>
include <linux/stat.h>
import entries "stat.spec"

syscall dup on drm(fd fd, a -> gathered(2), b -> polled(2), c -> in timespec, d -> notification) {
    if needs_mode(fd) { creates mapping mapped_at }
}
"""


def check(folder, text, *options):
    (folder / "my.spec").write_text(text)
    command = ["defcheck-spec", "check", "my.spec", *options]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return ran.stdout + ran.stderr


@pytest.fixture
def installed_specs():
    return Path(shutil.which("defcheck-spec")).resolve().parents[1] / "lib/defcheck/specs"


def test_every_released_name_is_found(compiler, monkeypatch):
    monkeypatch.setattr(imports, "SHIPPED_SPECS", compiler.shipped)
    (path := compiler.folder / "my.spec").write_text("".join(f'import "{n}"\n' for n in RELEASED))
    found = [imports.find_import(node, []) for node in parse(path).children]
    assert [file.name for file in found] == [Path(name).name for name in RELEASED]
    assert len(set(found)) == len(RELEASED)


def test_former_names_give_their_declarations_and_entries(tmp_path):
    assert check(tmp_path, STORED) == "my.spec: 6 described, 0 skipped\n"


def test_a_former_name_may_be_reached_by_any_path(tmp_path, installed_specs):
    text = f'import "{installed_specs}/devices.spec"\nimport "../iovec.spec"\n'
    text += "syscall dup on drm(fd fd, a -> gathered(2))"
    assert "1 described" in check(tmp_path, text, f"-I{installed_specs}/fs")


def test_the_users_own_file_comes_first(tmp_path):
    (tmp_path / "devices.spec").write_text("fd mine = major == 1")
    assert "1 described" in check(tmp_path, 'import "devices.spec"\nsyscall dup on mine(fd fd)')


def test_a_near_name_suggests_the_shipped_one(tmp_path):
    assert "did you mean 'common/devices.spec'?" in check(tmp_path, 'import "device.spec"')
