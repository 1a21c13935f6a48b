import pytest

from tests.support.designs import Studio


@pytest.fixture(scope="session")
def studio(stage, tmp_path_factory):
    return Studio(stage, tmp_path_factory.mktemp("studio"))
