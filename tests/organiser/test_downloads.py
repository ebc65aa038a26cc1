import pytest
from django.db import OperationalError, connection

from club.server.backups import views
from club.site.models import LoggedAction

pytestmark = pytest.mark.postgresql


def full_disk(execute, sql, *arguments):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError("database or disk is full")
    return execute(sql, *arguments)


@pytest.mark.parametrize(
    "path",
    [
        "/organiser/roster/export/?what=players",
        "/organiser/roster/export/?what=matches",
        "/organiser/roster/export/?what=leaderboard",
        "/organiser/backup/",
    ],
)
def test_a_download_is_logged_but_works_on_a_full_disk_too(laptop, monkeypatch, caplog, path):
    monkeypatch.setattr(views.jobs, "run_in_child", lambda function, priority: b"a backup")
    usual = laptop.post(path)
    with connection.execute_wrapper(full_disk):
        answer = laptop.post(path)
    assert (answer.status_code, answer.content) == (200, usual.content)
    assert LoggedAction.objects.count() == 1
    assert "Not in the action log (database or disk is full)" in caplog.text
