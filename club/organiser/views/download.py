from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse

from club.members.access import player_of
from club.organiser.own_data import own_data


@login_required
def download_own_data(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        own_data(player_of(request)),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="pepan-durak-my-data.json"'},
    )
