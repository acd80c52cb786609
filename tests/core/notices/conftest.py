import pytest

from tests.core.notices.post import Post


@pytest.fixture
async def post(club):
    post = Post(club)
    yield post
    await post.notices.close()
