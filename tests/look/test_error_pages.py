"""Each kind of failure gets the site's own page, with a way back."""

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import include, path
from django.views.defaults import server_error


def refuse(request):
    raise PermissionDenied


def crash(request):
    raise RuntimeError("a secret detail")


urlpatterns = [
    path("refuse/", refuse),
    path("crash/", crash),
    path("", include("club.urls")),
]
pytestmark = pytest.mark.urls(__name__)


@pytest.mark.parametrize(
    ("address", "status", "heading"),
    [
        ("/refuse/", 403, "You may not do that"),
        ("/nowhere/", 404, "That page is not in the deck"),
        ("/crash/", 500, "We dropped the cards"),
    ],
)
def test_a_failure_is_explained(db, address, status, heading):
    response = Client(raise_request_exception=False).get(address)
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert "Back to the tables" in response.text
    assert "a secret detail" not in response.text


def test_a_malformed_host_is_explained(db, client):
    response = client.get("/rules/", headers={"host": "not a host"})
    assert response.status_code == 400
    assert "That request made no sense to us" in response.text


def test_an_expired_form_is_explained(db):
    response = Client(enforce_csrf_checks=True).post("/theme/", {"theme": "dark"})
    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_the_server_error_page_needs_no_database(rf):
    # Without the `db` fixture any query raises.
    assert "We dropped the cards" in server_error(rf.get("/")).text


def test_a_browser_that_asks_for_favicon_ico_is_sent_to_the_icon(db, client):
    assert client.get("/favicon.ico").url.endswith(".svg")
