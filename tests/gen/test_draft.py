"""defcheck-spec draft, on a vendor's header."""

import subprocess

import pytest

HEADER = """
#include <linux/types.h>
struct item { __u32 id; __u32 value; };
struct node { struct node *next; __u32 value; };
struct acme_op { __u32 code; const char *label; };

/**
 * struct submit
 * @handle: [out] The new job.
 * @priority: Input: how urgent it is.
 */
struct submit {
    const struct item *items;
    __u32 num_items;
    __u32 handle;
    __u32 priority;
    __u32 cursor;  /* in/out */
    /* Pointer to an array of struct acme_op. */
    __u64 ops;
    __u32 op_count;
    __u32 pad;     /* must be zero */
    __u32 reserved;
    __u32 size_out;
    char name[16]; // in
};
struct list {
    /* Inputs */
    __u32 capacity;
    /* Outputs */
    __u32 used;
    struct item *found;
    struct node *first;
};
struct batch { __u32 count; struct item entries[]; };

#define ACME_IOWR(number, type) _IOWR('A', number, type)
#define ACME_SUBMIT ACME_IOWR(1, struct submit)
#define ACME_LIST ACME_IOWR(2, struct list)
#define ACME_LIST_AGAIN ACME_IOWR(2, struct list)
#define ACME_BATCH _IOW('A', 3, struct batch)
#define ACME_NAME(length) _IOC(_IOC_READ, 'A', 4, length)
#define ACME_ITEM _IOR('A', 5, struct item)
#define ACME_BROKEN _IOR('A', 6, struct unknown)
enum { ACME_PEEK = _IOR('A', 7, struct item) };
"""


def draft(folder, *arguments):
    (folder / "acme.h").write_text(HEADER)
    command = ["defcheck-spec", "draft", "--header", "acme.h", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("draft")
    assert draft(folder, "-o", "acme.spec").stderr == ""
    return folder / "acme.spec"


@pytest.mark.parametrize(
    "statement",
    [
        "items -> in struct item[num_items]",
        "in num_items",
        "out handle",
        "in priority",
        "inout cursor",
        "ops -> struct acme_op[op_count] {",
        "label -> in string",
        "in pad",
        "ignore reserved",
        "out size_out",
        "name: in string",
        "in capacity",
        "found -> out struct item[capacity] filled used",
        "in next",
        ".entries: in struct item[count]",
        "ioctl ACME_NAME(len) -> out byte[len]",
        "ioctl ACME_ITEM -> out struct item",
        "ioctl ACME_PEEK -> out struct item",
    ],
)
def test_hints(whole, statement):
    assert statement in [line.partition("#")[0].strip() for line in whole.read_text().splitlines()]


@pytest.mark.parametrize("target", ["x86_64", "armhf"])
def test_it_compiles(compiler, whole, target):
    assert len(compiler.file(whole, target).entries) == 6


def test_it_says_what_it_left_out(whole, tmp_path):
    assert "ACME_LIST_AGAIN has the number of ACME_LIST" in whole.read_text()
    assert "ACME_BROKEN is not a number here" in whole.read_text()
    assert "struct unknown" in draft(tmp_path, "ACME_BROKEN").stderr
    assert "did you mean 'ACME_LIST'" in draft(tmp_path, "ACME_LSIT").stderr
