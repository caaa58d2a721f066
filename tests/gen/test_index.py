"""Two shipped files may not describe the same call."""

import pytest

from defcheck_spec.catalog import index

CLASSES = "fd one any_size = major == 1\nfd two = major == 2\nconst A = 0x7101; const B = 0x47101\n"


@pytest.mark.parametrize(
    "first, second, clashes",
    [
        ("syscall getpid()", "syscall getpid()", True),
        ("ioctl A", "ioctl A", True),
        ("ioctl A on one", "ioctl B on one", True),
        ("ioctl A on two", "ioctl B on two", False),
        ("ioctl A on one", "ioctl A on two", False),
        ("ioctl A on one", "ioctl A", False),
    ],
)
def test_clashes(compiler, tmp_path, first, second, clashes):
    rows = []
    for name, entry in ("first", first), ("second", second):
        (path := tmp_path / f"{name}.spec").write_text(CLASSES + entry)
        rows += index.rows_of(compiler.file(path))
    errors = list(index.clashes(rows))
    assert len(errors) == clashes
    assert all("second.spec:4" in error and "first.spec:4" in error for error in errors)
