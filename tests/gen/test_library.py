"""Entries for the functions of libraries. tests/libraries/ runs them."""

import pytest

from defcheck_spec.draft import from_library
from defcheck_spec.emit.source import c_source
from defcheck_spec.parse.parser import LIBRARY_WORDS
from defcheck_spec.target import TARGETS, Settings


def test_a_stored_spec_may_use_the_new_keywords_as_names(compiler):
    text = "".join(
        f"""
        const {word} = 1
        struct {word} {{
            u32 {word}
        }}
        if x86_64 {{
            ioctl {word} on {word} -> struct {word} {{
                {word} -> in byte[{word}]
            }}
        }}
        fd {word} = major == {number}
        fragment {word}({word}) {{ let copy = {word}
            {word} -> in byte }}
        """
        for number, word in enumerate(sorted(LIBRARY_WORDS))
    )
    text += "syscall read(int consumed, function -> out byte[consumed] filled consumed, int after)"
    assert len(compiler.text(text).entries) == len(LIBRARY_WORDS) + 1


def test_they_may_name_a_functions_parameters_too(compiler):
    text = """include <zlib.h>
    if x86_64 { library "libz.so.1"
        function crc32(version, function -> in byte[after], after) succeeds (version) { in after }
    }"""
    assert '"function"' in c_source(compiler.text(text))


def test_an_entry_is_tied_to_the_version_that_a_link_would_choose(compiler):
    text = 'include <zlib.h>\nlibrary "libz.so.1"\nfunction crc32_z(crc, buf, len)'
    assert '.version = "ZLIB_1.2.9"' in c_source(compiler.text(text))


@pytest.mark.parametrize(
    "library, header", [("libz.so.1", "zlib.h"), ("libibverbs.so.1", "infiniband/verbs.h")]
)
def test_the_draft_of_a_whole_library_compiles(compiler, library, header, tmp_path):
    settings = Settings(TARGETS["x86_64"], (TARGETS["x86_64"].compiler,))
    path = tmp_path.joinpath("/usr/include", header)
    declarations, entries = from_library.draft([], library, path, f"<{header}>", settings)
    text = "\n".join([*declarations, *(line for entry in entries for line in entry)])
    assert len(compiler.text(text).entries) == len(entries) > 50
    assert "function gzputs(file, s)" in text or "function ibv_modify_qp(qp, attr," in text
