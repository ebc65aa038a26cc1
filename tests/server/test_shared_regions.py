import asyncio
import io

import pytest
from django.core.handlers.asgi import ASGIRequest

from club.server.web.shared_regions import SharedRegions

LIST = "/tables/list/"


def request(path=LIST, method="GET", **headers):
    named = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
    scope = {"type": "http", "method": method, "path": path, "headers": named}
    return ASGIRequest(scope, io.BytesIO())


class Views:
    """Each answer is the number of the run that made it."""

    def __init__(self):
        self.requests, self.begun, self.may_end = [], asyncio.Event(), asyncio.Event()

    async def __call__(self, request):
        self.requests.append(request)
        number = len(self.requests)
        self.begun.set()
        await self.may_end.wait()
        return number


def answers_to(*requests):
    async def ask():
        views = Views()
        views.may_end.set()
        return await asyncio.gather(*map(SharedRegions(views).answer, requests)), views.requests

    return asyncio.run(ask())


def test_a_crowd_gets_one_answer_made_for_nobody_in_particular():
    answers, [seen] = answers_to(*(request(cookie=f"sessionid=s{n}") for n in range(100)))
    assert answers == [1] * 100
    assert not seen.COOKIES


def test_each_region_language_encoding_and_host_has_its_own_answer():
    answers, seen = answers_to(
        request(),
        request("/tv/stage/"),
        request(accept_encoding="gzip, br"),
        request(host="club.test"),
        request(accept_language="de-AT,de;q=0.9"),
        request(accept_language="cs", cookie="django_language=de"),
    )
    assert len(set(answers[:5])) == 5
    assert answers[5] == answers[4]
    assert seen[answers[5] - 1].headers["Accept-Language"] == "de"


def test_whoever_asks_after_the_view_has_begun_gets_a_new_answer():
    async def scenario():
        shared = SharedRegions(views := Views())
        early = asyncio.create_task(shared.answer(request()))
        await views.begun.wait()
        late = asyncio.create_task(shared.answer(request()))
        await asyncio.sleep(0)
        views.may_end.set()
        return await early, await late

    assert asyncio.run(scenario()) == (1, 2)


def test_one_who_hangs_up_does_not_take_the_answer_from_the_others():
    async def scenario():
        shared = SharedRegions(views := Views())
        first, second = (asyncio.create_task(shared.answer(request())) for _ in range(2))
        await views.begun.wait()
        first.cancel()
        views.may_end.set()
        return await second

    assert asyncio.run(scenario()) == 1


@pytest.mark.parametrize(
    ("method", "path", "covered"),
    [("GET", LIST, True), ("POST", LIST, False), ("GET", "/", False), ("GET", "/tv/", False)],
)
def test_only_reading_the_named_regions_is_shared(method, path, covered):
    assert SharedRegions(Views()).covers(request(path, method)) == covered
