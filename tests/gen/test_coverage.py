"""defcheck-spec coverage."""

import os
import re
import subprocess

import pytest

from defcheck_spec.target import TARGETS

FAMILIES = "syscalls ioctls drm-core drm-drivers uverbs-write uverbs-ioctl rdma-cm console".split()

SPEC = """
include <stddef.h>
include <linux/kd.h>
include <linux/fs.h>
include <linux/videodev2.h>
include <rdma/rdma_user_cm.h>
fd pipe = path("pipe:*")

syscall getpid()
syscall gettid like getpid
syscall chdir(path -> in string)
syscall uname(ptr buf) { use names(buf) }
fragment names(at) { at -> out byte[1] }
unimplemented syscall vserver

syscall pipe(ptr pipefd) { ignore pipefd }
syscall pipe2 like pipe
syscall write on pipe(fd fd, ptr buf, size count) {
    buf -> in u32 { dispatch value { case RDMA_USER_CM_CMD_LISTEN {} } }
}
fragment unused(command) { dispatch command { case RDMA_USER_CM_CMD_BIND {} } }

ioctl KDENABIO
ioctl BLKGETSIZE64
ioctl FIFREEZE { ignore arg }
ioctl VIDIOC_G_STD -> out u64
"""


def run(*arguments):
    command = ["defcheck-spec", "coverage", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def coverage(*arguments):
    """Each family's two counts, and the missing names with their reasons."""
    ran = run(*arguments)
    assert (ran.returncode, ran.stderr) == (0, "")
    rows = [re.fullmatch(r"(\S+) (\d+)/(\d+)", line) for line in ran.stdout.splitlines()]
    counts = {row[1]: (int(row[2]), int(row[3])) for row in rows if row}
    assert counts.keys() >= set(FAMILIES)
    return counts, dict(re.findall(r"^missing from \S+: (\w+) ?(.*)$", ran.stdout, re.M))


@pytest.mark.parametrize("target", TARGETS)
def test_the_shipped_specs_are_counted_against_all_the_headers(target):
    counts, missing = coverage(f"--target={target}")
    assert counts["syscalls"][0] >= {"x86_64": 362, "armhf": 403}[target]
    assert counts["ioctls"][0] >= (1800 if os.environ.get("UAPI_HEADERS") else 880)
    assert counts["ioctls"][1] > 2500 and "PPRDATA" in missing


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """One spec, against headers that have a syscall and a console request of their own."""
    folder = tmp_path_factory.mktemp("sample")
    for header, macro in (("asm/unistd.h", "__NR_novel 999"), ("linux/kd.h", "KDNOVEL 0x4bff")):
        path = folder / "include" / header
        path.parent.mkdir(parents=True)
        path.write_text(f"#include_next <{header}>\n#define {macro}\n")
    (folder / "sample.spec").write_text(SPEC)
    return coverage("-I", folder / "include", folder)


def test_totals_come_from_the_headers(sample):
    assert {"novel", "KDNOVEL"} <= sample[1].keys()


def test_counts(sample):
    counts, missing = sample
    assert [counts[family][0] for family in ("syscalls", "console", "rdma-cm")] == [5, 1, 1]
    assert not {"getpid", "gettid", "chdir", "uname", "vserver", "FIFREEZE"} & missing.keys()


def test_an_entry_must_describe_its_pointers(sample):
    missing = sample[1]
    assert "sample.spec:16:1 does not describe what pipefd points to" in missing["pipe"]
    assert "pipefd" in missing["pipe2"]
    assert "does not describe its argument" in missing["BLKGETSIZE64"]


def test_what_applies_only_in_part_or_never_does_not_count(sample):
    assert {"write", "RDMA_USER_CM_CMD_BIND"} <= sample[1].keys()


def test_requests_with_one_number_share_an_entry(sample):
    assert "VIDIOC_SUBDEV_G_STD" not in sample[1]
    assert "VIDIOC_SUBDEV_S_STD" in sample[1]


def test_a_faulty_spec_is_an_error(tmp_path):
    (tmp_path / "typo.spec").write_text("syscall getpdi()\n")
    ran = run(tmp_path / "typo.spec", tmp_path / "absent.spec")
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "typo.spec:1:9" in ran.stderr and "absent.spec" in ran.stderr
