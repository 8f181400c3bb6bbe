import random

import pytest

from first_agent.support.context import running


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


@pytest.fixture(params=["en", "zh"])
def language(request):
    with running(request.param):
        yield request.param
