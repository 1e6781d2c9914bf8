import pytest
from hypothesis import HealthCheck, settings

from storage import open_store
from tests.support import Channel, Clock, Dice

settings.register_profile(
    "hunch",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("hunch")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def dice():
    return Dice()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'hunch.db'}"


@pytest.fixture
async def store(database_url):
    store = open_store(database_url)
    yield store
    await store.close()


@pytest.fixture
def channel(store, clock, dice):
    return Channel(store, clock, dice)
