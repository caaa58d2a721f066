"""What the generator accepts, and the C that it writes."""

import re
import subprocess
from pathlib import Path

import pytest

from defcheck_spec.emit.source import c_source
from defcheck_spec.resolve.specfile import SpecFile
from defcheck_spec.target import TARGETS, Settings

GOLDEN = Path(__file__).parent / "golden"
READ = "syscall read(fd fd,\n    buf -> out byte[count] filled ret, size count)\n"


def compile_c(module, source_root):
    options = ["-fsyntax-only", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror"]
    command = [
        module.file.settings.target.compiler,
        f"-I{source_root}/include",
        *options,
        "-xc",
        "-",
    ]
    subprocess.run(command, input=c_source(module), text=True, check=True)


@pytest.mark.parametrize("target", TARGETS)
def test_golden(compiler, source_root, target):
    """After a deliberate change: defcheck-spec emit --target=ABI shapes.spec -o shapes.ABI.txt"""
    module = compiler.file(GOLDEN / "shapes.spec", target)
    assert c_source(module) == (GOLDEN / f"shapes.{target}.txt").read_text()
    compile_c(module, source_root)


@pytest.mark.parametrize(
    "saved",
    [
        READ.replace("\n", "\r\n"),
        "\ufeff" + READ,
        READ.replace(" ", "\t"),
        READ.rstrip(),
        READ + "\n\n  # naïve — 注\n",
        READ.encode() + b"# Latin-1: \xe9\n",
    ],
    ids=["crlf", "bom", "tabs", "no-last-newline", "comment", "latin-1-comment"],
)
def test_files_as_people_save_them(compiler, saved):
    assert c_source(compiler.text(saved)) == c_source(compiler.text(READ))


def test_text_stays_text(compiler, source_root):
    module = compiler.text('resource thing "a\\ */ ??/ é"\nsyscall dup() { creates thing ret }')
    assert r'"a\134 */ \077\077/ \303\251"' in c_source(module)
    compile_c(module, source_root)


def test_an_absent_name_is_skipped_only_with_other_headers(compiler):
    text = READ + "ioctl NEW_REQUEST\nsyscall dup(int a) { switch a { case NEW_CASE {} } }"
    version = compiler.text(READ).file.headers.version
    assert "NEW_REQUEST" in compiler.refusal(text)
    assert "NEW_CASE" in compiler.refusal(text, written_for=version)
    module = compiler.text(text, written_for=(99, 0))
    assert [entry.name for entry in module.entries] == ["read", "dup"]
    assert len(module.skipped) == 2


def test_since(compiler):
    assert len(compiler.text("since 99.0 syscall future()").skipped) == 1
    assert "no syscall 'future'" in compiler.refusal("since 2.6 syscall future()")


def test_a_request_macro_with_an_index_and_a_size(compiler):
    (entry,) = compiler.text(
        "include <linux/input.h>\nioctl EVIOCGBIT(type < 3, len) -> out byte[len]"
    ).entries
    assert (entry.numbers, entry.mask) == ([0x80004520, 0x80004521, 0x80004522], 0xC000FFFF)


def test_a_computed_place_can_be_named(compiler):
    text = "syscall dup(ptr p) { p + 8 -> int named reply { self: out byte[2] named half } }"
    source = c_source(compiler.text(text))
    assert '"reply"' in source and '"half"' in source


def test_reports_use_the_name_of_a_field_macro(compiler):
    source = c_source(
        compiler.text(
            "include <linux/if.h>\n"
            "syscall dup(p -> struct ifreq { ifr_name: in string; in ifr_mtu })"
        )
    )
    assert '"ifr_name"' in source and '"ifr_mtu"' in source


@pytest.mark.parametrize("target", TARGETS)
def test_the_manuals_whole_examples_compile(compiler, source_root, target):
    examples = re.findall(
        r"```\n(.*?)```", (source_root / "docs/spec-language.md").read_text(), re.S
    )
    verbs = examples[-1][examples[-1].index("fragment verb"):]
    headers = ("ib_user_verbs", "rdma_user_ioctl_cmds", "ib_user_ioctl_cmds")
    preamble = "".join(f"include <rdma/{name}.h>\n" for name in headers)
    module = compiler.text(
        preamble + 'resource protection_domain "PD"\n' + examples[0] + verbs, target=target
    )
    assert len(module.entries) == 4
    compile_c(module, source_root)


def test_the_installed_command(tmp_path):
    def check(text):
        (tmp_path / "my.spec").write_text(text)
        command = ["defcheck-spec", "check", "my.spec"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    good = check('import "common/devices.spec"\nioctl RESET on drm\nconst RESET = _IO(0x64, 0x43)')
    assert (good.returncode, good.stdout) == (0, "my.spec: 1 described, 0 skipped\n")
    bad = check("ioctl")
    assert (
        bad.returncode == 1 and bad.stderr.startswith("my.spec:1:") and bad.stderr.count("\n") == 1
    )


def test_imported_entries_are_laid_out_by_the_importers_headers(compiler):
    (compiler.folder / "events.spec").write_text(
        "include <linux/videodev2.h>\nioctl VIDIOC_DQEVENT -> out struct v4l2_event\n"
    )
    time64 = 'define _FILE_OFFSET_BITS "64"\ndefine _TIME_BITS "64"\ninclude <linux/videodev2.h>\n'
    (short,) = compiler.file(compiler.folder / "events.spec", "armhf").entries
    (long,) = compiler.text(time64 + 'import entries "events.spec"', target="armhf").entries
    sizes = [number >> 16 & 0x3FFF for entry in (short, long) for number in entry.numbers]
    assert sizes == [128, 136]
    assert not compiler.text(time64 + 'import "events.spec"', target="armhf").entries


def test_only_a_users_spec_follows_a_compiler_that_widens_time(compiler):
    abi = TARGETS["armhf"]
    settings = Settings(abi, (abi.compiler, "-D_TIME_BITS=64", "-D_FILE_OFFSET_BITS=64"))
    shipped = compiler.shipped / "ioctl" / "v4l2-buffers.spec"
    own = compiler.folder / "own.spec"
    own.write_text("include <linux/videodev2.h>\n")
    sizes = [
        SpecFile(path, settings).headers.object.type("struct v4l2_event").size
        for path in (shipped, own)
    ]
    assert sizes == [128, 136]
