from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from club.members.access import steward_required
from club.organiser.forms import ReportForm
from club.organiser.report import Report


@steward_required
def year_report(request: HttpRequest) -> HttpResponse:
    """Show the report of this year, or until February of the last, unless other days are given."""
    today = timezone.localdate()
    year = today.year - (today.month <= 2)
    usual = {"first": date(year, 1, 1), "last": min(today, date(year, 12, 31))}
    form = ReportForm(request.GET or usual)
    report = Report(**form.cleaned_data) if form.is_valid() else None
    return render(request, "organiser/report.html", {"form": form, "report": report})
