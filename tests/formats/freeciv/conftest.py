import pytest

from tests.conftest import unavailable
from tests.formats.freeciv import server


@pytest.fixture(scope="session")
def freeciv_data():
    if server.MISSING:
        unavailable(server.MISSING)
    return server.DATA
