"""The pages that bring people in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def join_code(request: HttpRequest) -> HttpResponse:
    return render(request, "site/join_code.html")
