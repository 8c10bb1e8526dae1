import pytest

from tests.scanner.printed import printed_pieces


@pytest.fixture(scope="session")
def pieces(tmp_path_factory):
    return list(printed_pieces(tmp_path_factory.mktemp("printed")))
