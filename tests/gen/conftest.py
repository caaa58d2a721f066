import pytest

from defcheck_spec.diagnostics import SpecErrors
from defcheck_spec.check.module import compile_file
from defcheck_spec.target import TARGETS, Settings


class Compiler:
    """Compiles specs in this process, so that the parser is built once."""

    def __init__(self, folder, shipped):
        self.folder = folder
        self.shipped = shipped

    def file(self, path, target="x86_64", written_for=None):
        abi = TARGETS[target]
        settings = Settings(abi, (abi.compiler,), (self.shipped,), written_for)
        return compile_file(path, settings.with_narrow_time())

    def text(self, text, **settings):
        path = self.folder / "test.spec"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.file(path, **settings)

    def refusal(self, text, **settings):
        with pytest.raises(SpecErrors) as caught:
            self.text(text, **settings)
        return str(caught.value)


@pytest.fixture
def source_root(request):
    return request.path.parent.parent.parent


@pytest.fixture
def compiler(tmp_path, source_root):
    return Compiler(tmp_path, source_root / "specs")
