"""The pages that bring people in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from segno.helpers import make_wifi_data

from club.site.models import Club


def join_code(request: HttpRequest) -> HttpResponse:
    return render(request, "site/join_code.html")


def poster(request: HttpRequest) -> HttpResponse:
    club, wifi_code = Club.load(), ""
    # The code holds the password, so only stewards and admins get it.
    if club.wifi_name and (request.user.is_staff or not club.wifi_password):
        security = "WPA" if club.wifi_password else "nopass"
        wifi_code = make_wifi_data(club.wifi_name, club.wifi_password or None, security)
    return render(request, "site/poster.html", {"wifi_code": wifi_code})
