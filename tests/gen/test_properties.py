"""Seeded properties of the parser. FUZZ_ROUNDS=N makes a longer run."""

import os
import random
import re
from pathlib import Path

from defcheck_spec.diagnostics import SpecError
from defcheck_spec.parse.parser import parse

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 60))
SPECS = sorted(Path(__file__).parents[2].glob("specs/**/*.spec"))


def shape_of(tree):
    return [(node.kind, node.token, node.where.line) for node in tree.walk()]


def test_a_spec_reads_the_same_however_it_is_saved(tmp_path):
    generator = random.Random(2)
    for _ in range(ROUNDS // 4):
        original = generator.choice(SPECS)
        text = generator.choice(["", "\ufeff"])
        for line in original.read_text().splitlines():
            text += generator.choice(["", "\t", "  "]) + line.lstrip()
            text += generator.choice(["", " ", "\t", " # größe → 大小", '# "{('])
            text += generator.choice(["\n", "\r\n"])
        (saved := tmp_path / "saved.spec").write_bytes(text.encode())
        assert shape_of(parse(saved)) == shape_of(parse(original)), original


def test_any_bytes_parse_or_get_a_message_with_a_line(tmp_path):
    generator = random.Random(3)
    refused = 0
    for _ in range(ROUNDS):
        data = bytearray(generator.choice(SPECS).read_bytes()[:1500])
        for _ in range(generator.randint(1, 4)):
            at, other = generator.randrange(len(data)), generator.randrange(len(data))
            pieces = [generator.randbytes(2), data[other:][:20], b"(" * 200, b"9" * 40, b" "]
            data[at:at + generator.randrange(8)] = generator.choice(pieces)
        (damaged := tmp_path / "damaged.spec").write_bytes(data)
        try:
            parse(damaged)
        except SpecError as error:
            assert re.match(r".*damaged\.spec:\d+:\d+: error: \w", str(error))
            refused += 1
    assert refused
