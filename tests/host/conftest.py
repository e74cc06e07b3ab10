from contextlib import ExitStack

import pytest

from tests.hosting import Server


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(Server(tmp_path / "host", *flags, **options))


@pytest.fixture
def server(serve):
    return serve()
