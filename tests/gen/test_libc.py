"""Stand-ins take their symbols and their types from libc's headers."""

from defcheck_spec.emit.source import c_source

LARGE_FILES = 'define _FILE_OFFSET_BITS "64"\ninclude <unistd.h>\n'


def test_the_headers_choose_the_symbol_and_the_register_pair(compiler):
    text = LARGE_FILES + "libc pread(fd, buf, count, at) = pread64(fd, buf, count, pair(at))"
    source = c_source(compiler.text(text, target="armhf"))
    assert "pread64(int32_t fd_, void *buf_, uint32_t count_, int64_t at_)" in source
    assert "call.undefined_bits[3]" not in source
    assert "call.undefined_bits[5] = shadows.undefined_bits[3] >> 32;" in source


def test_a_wide_argument_is_never_cut_silently(compiler):
    text = LARGE_FILES + "libc ftruncate(fd, length) = ftruncate(fd, length)"
    assert "use pair(length)" in compiler.refusal(text, target="armhf")
