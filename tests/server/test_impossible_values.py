import pytest
from django.http import HttpResponse
from django.urls import include, path

from club.members.models import Player

pytestmark = pytest.mark.postgresql


def look_up(request):
    numbers = map(int, request.POST.getlist("id"))
    found = Player.objects.filter(pk__in=numbers, username=request.POST["name"]).exists()
    return HttpResponse(status=200 if found else 404)


urlpatterns = [path("look-up/", look_up), path("", include("club.urls"))]


@pytest.mark.parametrize("form", [{"id": 10**30, "name": "Anna"}, {"id": 1, "name": "An\0na"}])
def test_a_value_that_the_database_cannot_hold_is_no_server_error(db, client, settings, form):
    settings.ROOT_URLCONF = __name__
    assert client.post("/look-up/", form).status_code in (400, 404)
