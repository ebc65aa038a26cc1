"""Requests to an ASGI application in the test's own process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace


def run_on_a_loop(coroutine):
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running on this one.
        return thread.submit(asyncio.run, coroutine).result()


async def request_to(application, method, path="/", headers=None, body=b""):
    incoming, sent = asyncio.Queue(), []
    incoming.put_nowait({"type": "http.request", "body": body})

    async def send(message):
        sent.append(message)

    named = {"host": "localhost", **(headers or {})}
    encoded = [(name.encode(), value.encode()) for name, value in named.items()]
    scope = {"type": "http", "method": method, "path": path, "headers": encoded}
    await application(scope, incoming.get, send)
    return SimpleNamespace(status=sent[0]["status"], body=sent[1]["body"])
