"""Each spec under errors/ has its expected messages after #! on the offending lines."""

import random
import re
from pathlib import Path

import pytest

from defcheck_spec.diagnostics import SpecErrors

HERE = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(HERE.glob("errors/*.spec")), ids=lambda path: path.stem)
def test_messages_stand_on_their_lines(compiler, path):
    lines = enumerate(path.read_text().splitlines(), 1)
    expected = {number: line.partition("#! ")[2] for number, line in lines if "#! " in line}
    with pytest.raises(SpecErrors) as caught:
        compiler.file(path)
    found = re.findall(r"^.*?\.spec:(\d+):\d+: error: (.*)$", str(caught.value), re.M)
    messages = {int(number): message for number, message in found}
    assert messages.keys() == expected.keys()
    for number, text in expected.items():
        assert text in messages[number]


def test_the_column_is_that_of_the_name(compiler):
    assert "test.spec:2:28: error" in compiler.refusal("\nsyscall read(b -> out byte[n])")


@pytest.mark.parametrize(
    "text, message",
    [
        ("const a = " + "-" * 500 + "1", "nested more than 100 levels"),
        ("#" * (1 << 21), "at most 1048576 characters"),
        ("const a = 1".encode("utf-16"), "save the spec as UTF-8"),
        (
            "const c0(x) = x\n"
            + "".join(f"const c{n + 1}(x) = c{n}(x) + c{n}(x)\n" for n in range(20))
            + "const all = c20(1)",
            "expands to too much",
        ),
    ],
    ids=["deep", "long", "utf-16", "exponential"],
)
def test_limits(compiler, text, message):
    assert message in compiler.refusal(text)


def test_a_damaged_spec_compiles_or_gets_a_message(compiler, monkeypatch):
    path = HERE / "golden/shapes.spec"
    headers = compiler.file(path).file.headers
    monkeypatch.setattr("defcheck_spec.resolve.specfile.Headers", lambda *_: headers)
    text = path.read_text()
    words = list(re.finditer(r"\w+", text))
    generator = random.Random(1)
    refused = 0
    for _ in range(80):
        victim, word = generator.sample(words, 2)
        try:
            compiler.text(text[: victim.start()] + word[0] + text[victim.end():])
        except SpecErrors as errors:
            assert re.match(r".*test\.spec:\d+:\d+: error: ", str(errors))
            refused += 1
    assert 0 < refused < 80
