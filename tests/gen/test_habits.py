"""An author who falls back on C is told what to write."""

import pytest

from defcheck_spec.diagnostics import SpecErrors
from defcheck_spec.parse.habits import with_hint

PAIR = "struct pair { u32 a; u32 b }\n"


@pytest.mark.parametrize(
    "text, hint",
    [
        ("syscall read(fd fd, buf -> out char[4])", "write byte"),
        ("syscall read(fd fd, void *buf)", "write ptr"),
        ("syscall read(fd fd, buf -> out void)", "write ptr"),
        ("syscall read(fd fd, struct stat *buf)", "'buf -> in TYPE'"),
        ("syscall dup(unsigned int a)", "a type is one word"),
        ("syscall dup(uint32_t a)", "write u32"),
        ("// a note\nsyscall getpid()", "a comment starts with #"),
        ("syscall getpid() /* a note */", "a comment starts with #"),
        ("#include <linux/kd.h>\nioctl KDENABIO", "'#include' on line 1 is only a comment"),
        ("\n#define RESET 1\nioctl RESET", "write 'const NAME = VALUE'"),
        (PAIR + "syscall dup(p -> struct pair { in self->a, b })", "write a, not self->a"),
        (PAIR + "syscall dup(p -> in struct pair { a -> in byte[self->b] })", "write b, not"),
    ],
)
def test_hints(compiler, text, hint):
    with pytest.raises(SpecErrors) as caught:
        compiler.text(text)
    assert hint in str(with_hint(caught.value.errors[0]))


def test_another_mistake_keeps_its_own_suggestion(compiler):
    with pytest.raises(SpecErrors) as caught:
        compiler.text("syscall getpdi() # returns a char // or void")
    assert "did you mean 'getpid'" in str(with_hint(caught.value.errors[0]))
