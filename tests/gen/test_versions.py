"""One shipped spec, with made-up headers that are older and newer than those it was written for."""

import pytest

from defcheck_spec.catalog import versions
from defcheck_spec.check import layouts
from defcheck_spec.check.module import compile_file
from defcheck_spec.emit.source import c_source
from defcheck_spec.installed import SHIPPED_SPECS_VERSION
from defcheck_spec.resolve import specfile
from defcheck_spec.target import TARGETS, Settings

INCLUDES = "#include <linux/types.h>\n#include <linux/ioctl.h>\n"
WAIT = "#define WAIT _IOWR('A', 1, struct wait)\n"
HEADERS = {
    (6, 1): "struct wait { __u32 flags, pad; };\n" + WAIT,
    SHIPPED_SPECS_VERSION: "struct wait { __u32 flags, count; __u64 deadline; };\n"
    "struct fence { __u32 id; };\nenum { HAS_DEADLINE = 2 };\n#define CLOSE _IO('A', 2)\n" + WAIT,
    (99, 0): "struct wait { __u32 flags, count; __u64 deadline, novel; };\n" + WAIT,
}
OLD, PRESENT, FUTURE = HEADERS
START = "include <linux/acme.h>\n"
SOUND = """
ioctl CLOSE
ioctl WAIT any_size -> struct wait {
    in flags, count
    if defined(pad) { in pad }
    if flags & HAS_DEADLINE { in deadline }
}
"""


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """Gives a spec's path, and the settings for each version."""
    monkeypatch.setattr(specfile, "SHIPPED_SPECS", tmp_path)
    monkeypatch.setattr(layouts, "known_fields", lambda: {"wait.flags", "wait.count"})
    target, settings = TARGETS["x86_64"], {}
    for (major, minor), text in HEADERS.items():
        (folder := tmp_path / f"{major}/linux").mkdir(parents=True)
        (folder / "version.h").write_text(f"#define LINUX_VERSION_CODE {major << 16 | minor << 8}")
        (folder / "acme.h").write_text(INCLUDES + text)
        settings[major, minor] = Settings(target, (target.compiler,), uapi_headers=folder.parent)

    def write(text):
        (tmp_path / "acme.spec").write_text(START + text)
        return tmp_path / "acme.spec", settings

    return write


def source(shipped, text, version):
    path, settings = shipped(text)
    return c_source(compile_file(path, settings[version]))


def faults(shipped, text):
    path, settings = shipped(text)
    (old,), (new,) = (versions.outcomes([path], settings[one]) for one in (OLD, PRESENT))
    return "\n".join([*old.faults, *new.faults, *versions.differences(old, new)])


def test_older_headers_lose_only_the_names_that_they_lack(shipped):
    old, present = (source(shipped, SOUND, version) for version in (OLD, PRESENT))
    assert '"flags"' in old and '"pad"' in old and '"deadline"' not in old
    assert '"deadline"' in present and '"CLOSE"' in present and '"pad"' not in present
    assert faults(shipped, SOUND) == ""


def test_a_whole_header_may_be_absent(shipped):
    text = "include <linux/unheard-of.h>\nioctl UNHEARD_OF -> in struct unheard_of\n"
    assert '"WAIT"' in source(shipped, text + SOUND, OLD)


@pytest.mark.parametrize(
    "condition, holds",
    [
        ("HAS_DEADLINE & 2", False),
        ("(HAS_DEADLINE | 1) == 1", True),
        ("!count", True),
        ("flags == HAS_DEADLINE", False),
        ("flags != HAS_DEADLINE", True),
        ("count == 0", True),
        ("count > 0", False),
    ],
)
def test_conditions_as_the_older_kernel_sees_them(shipped, condition, holds):
    body = f'if {condition} {{ unhandled "yes" 1 }} else {{ unhandled "no" 1 }}'
    text = source(shipped, f"ioctl WAIT -> ignore struct wait {{ {body} }}", OLD)
    assert ('"yes"' in text, '"no"' in text) == (holds, not holds)


@pytest.mark.parametrize(
    "text, fault",
    [
        ("ioctl WAIT any_size -> in struct wait", "wait.deadline is new"),
        ("ioctl WAIT any_size -> struct wait { in * }", "wait.count is new"),
        ("ioctl WAIT any_size -> struct wait { in flags, count, deadline }", "no direction: pad"),
        ("ioctl WAIT any_size -> out struct wait { flags -> in struct fence }", "left out"),
        ("ioctl WAIT -> out struct wait within call.size", "WAIT was 0xc0084101"),
        ("syscall dup(p -> out struct wait)", "had 8 bytes and has 16"),
        ("syscall dup(p -> out struct wait[2])", "had 8 bytes and has 16"),
        (
            "struct outer { u64 at; u32 count }\nsyscall dup(p -> in struct outer {\n"
            "at -> ignore struct wait within 16 { out count } })",
            "a field of an outer block",
        ),
    ],
)
def test_the_check_refuses(shipped, text, fault):
    assert fault in faults(shipped, text)


@pytest.mark.parametrize("shape", ["in struct wait", "struct wait { in * }", "in struct wait[2]"])
def test_future_fields_are_never_read(shipped, shape):
    text = source(shipped, f"ioctl WAIT -> {shape}", FUTURE)
    assert '"count"' in text and '"novel"' not in text and '"deadline"' not in text


def test_a_future_field_may_be_an_output(shipped):
    text = source(shipped, "ioctl WAIT -> struct wait { in flags, count, deadline }", FUTURE)
    assert "->shared(call, &object_1, 16, 8)" in text
