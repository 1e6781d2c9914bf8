import pytest
from hypothesis import HealthCheck, settings

from storage import open_store
from tests import postgres
from tests.support import Channel, Clock, Dice

settings.register_profile(
    "hunch",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("hunch")


def pytest_addoption(parser):
    parser.addoption("--require-postgres", action="store_true", help="fail without it, not skip")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def dice():
    return Dice()


@pytest.fixture(scope="session")
def cluster(request):
    if postgres.programs() is None:
        leave = pytest.fail if request.config.getoption("--require-postgres") else pytest.skip
        leave("PostgreSQL's programs are not installed")
    with postgres.Cluster() as cluster:
        yield cluster


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'hunch.db'}"


@pytest.fixture
def postgres_url(cluster):
    return cluster.new_url()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def store(database_url):
    store = open_store(database_url)
    yield store
    await store.close()


@pytest.fixture
def channel(store, clock, dice):
    return Channel(store, clock, dice)
