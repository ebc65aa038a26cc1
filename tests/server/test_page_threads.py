"""The limits on running views and on slow requests, on parts that the test can hold still."""

import asyncio
import socket
import threading
from unittest.mock import Mock

from django.http import HttpResponse
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from club.server.daphne.connections import LimitedFactory
from club.server.daphne.http_limits import ARRIVAL_TIMEOUT
from club.server.web import view_threads
from club.server.web.view_threads import THREADS, ViewThreads
from harness.waiting import PATIENCE, wait_until
from tests.server.in_process import request_to, run_on_a_loop


async def request(*arguments):
    return (await request_to(*arguments)).status


def test_a_crowd_signing_in_takes_few_threads_and_holds_up_nothing_else(db, monkeypatch):
    monkeypatch.setattr(view_threads, "MAX_WAITING", 20)
    hashed, hashing_threads = threading.Event(), set()

    def view(request):
        if request.path == "/login/":
            hashing_threads.add(threading.get_ident())
            hashed.wait(PATIENCE)
        return HttpResponse()

    async def evening():
        pages = ViewThreads()
        pages.get_response = view
        crowd = [asyncio.create_task(request(pages, "POST", "/login/")) for _ in range(21)]
        assert await request(pages, "GET") == await request(pages, "POST", "/tables/new/") == 200
        assert [task.result() for task in crowd if task.done()] == [503]
        hashed.set()
        assert await asyncio.gather(*crowd[:20]) == [200] * 20

    run_on_a_loop(evening())
    assert len(hashing_threads) <= THREADS["passwords"]


def test_live_regions_take_turns_and_hold_up_no_page_that_someone_asked_for(db):
    may_answer, region_threads = threading.Event(), set()

    def view(request):
        if request.path != "/rules/":
            region_threads.add(threading.get_ident())
            may_answer.wait(PATIENCE)
        return HttpResponse()

    async def round_ends():
        pages = ViewThreads()
        pages.get_response = view
        paths = ["/tv/stage/", *(f"/matches/{number}/table/" for number in range(9))]
        asked = [request(pages, "GET", path, {"x-live-region": "1"}) for path in paths]
        crowd = asyncio.gather(*asked)
        await asyncio.to_thread(wait_until, lambda: region_threads)
        assert await request(pages, "GET", "/rules/") == 200
        assert not crowd.done()
        may_answer.set()
        assert await crowd == [200] * len(paths)

    run_on_a_loop(round_ends())
    assert len(region_threads) == 1


def test_a_request_that_trickles_in_is_dropped():
    clock, transport = Clock(), StringTransport()
    channel = LimitedFactory(Mock(), Mock()).buildProtocol(None)
    channel.callLater = clock.callLater
    channel.makeConnection(transport)
    channel.dataReceived(b"POST /join/ HTTP/1.1\r\nContent-Length: 1000\r\n\r\n")
    for _ in range(ARRIVAL_TIMEOUT):
        assert not transport.disconnecting
        channel.dataReceived(b"x")
        clock.advance(1)
    assert transport.disconnecting


def test_a_connection_that_arrives_as_the_server_stops_is_no_error():
    errors = Mock()

    async def stop_as_a_phone_connects():
        asyncio.get_running_loop().set_exception_handler(errors)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            LimitedFactory(Mock(), listener).open()
            await asyncio.sleep(0)
            with socket.create_connection(listener.getsockname()):
                await asyncio.sleep(0)  # The loop has seen it, and handles it after this turn.
                tasks = asyncio.all_tasks() - {asyncio.current_task()}
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    run_on_a_loop(stop_as_a_phone_connects())
    errors.assert_not_called()
