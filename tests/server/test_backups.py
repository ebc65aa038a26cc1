import io
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from club.server.backups import stored
from club.server.backups.archive import LONGEST_LINE, Archive
from club.server.data_folder import lock_data_folder
from club.server.trouble import Trouble
from harness.server import ClubServer
from harness.services import new_database
from tests.server.clubs import carries_on, fails, play_an_evening, succeeds, tables_in
from tests.support.odd_laptop import killed_while_migrating, with_quirk

SQLITE = {"PEPAN_DATABASE_URL": ""}
ERASE = "from club.results.identity import erase; erase(Player.objects.named('Erased later'))"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ClubServer(tmp_path_factory.mktemp("club"), env=SQLITE) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="module")
def evening(server):
    server.member("Erased later")
    return play_an_evening(server)


@pytest.fixture(scope="module")
def backup(server, evening):
    """Made while another program holds the write lock, which a backup therefore never takes."""
    with closing(sqlite3.connect(server.data / "club.sqlite3", timeout=60)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("DELETE FROM game_move")
        succeeds(server, "backup")
    [path] = server.data.glob("backups/*-manual.zip")
    return path


@pytest.fixture
def copy(server, backup, tmp_path):
    """A club that is not running, with the same database, and the backup among its own."""
    club = ClubServer(tmp_path, env=SQLITE)
    (club.data / "backups").mkdir(parents=True)
    shutil.copy(backup, club.data / "backups")
    with closing(sqlite3.connect(server.data / "club.sqlite3")) as source:
        source.execute("VACUUM INTO ?", [str(club.data / "club.sqlite3")])
    return club


def alter(club, *statements):
    with closing(sqlite3.connect(club.data / "club.sqlite3", isolation_level=None)) as database:
        for statement in statements:
            database.execute(statement)


def edited(backup, path, edit):
    """A copy of the backup, after `edit(manifest, files)`."""
    with ZipFile(backup) as source, ZipFile(path, "w") as target:
        files = {name: source.read(name) for name in source.namelist()}
        edit(manifest := json.loads(files["manifest.json"]), files)
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            target.writestr(name, content)
    return path


def serve_fails(club):
    return fails(club, "serve", "--host", "127.0.0.1", "--port", club.port)


def test_a_club_moves_whole_to_postgresql_and_back(backup, evening, postgres, tmp_path):
    hall = ClubServer(tmp_path / "hall", env={"PEPAN_DATABASE_URL": new_database(postgres)})
    succeeds(hall, "restore", backup)
    succeeds(hall, "backup", tmp_path / "from-hall.zip")
    assert tables_in(tmp_path / "from-hall.zip") == tables_in(backup)
    with hall:
        assert carries_on(hall, evening)
        assert hall.member("Newcomer").player_id > evening.other.player_id
        other_machine = ClubServer(tmp_path / "other", env=hall.env | {"PEPAN_DATA": str(tmp_path)})
        assert "is running" in fails(other_machine, "restore", backup)
        hall.run(  # So that the other machine's release is the newer one.
            """
            from django.db import connection
            from django.db.migrations.recorder import MigrationRecorder
            (notes := MigrationRecorder(connection)).record_unapplied(*step)
            """,
            step=["site", "0004_log_codes"],
        )
        assert "stop the server" in fails(other_machine, "export", "players")
        hall.run("notes.record_applied(*step)")
        hall.run(ERASE)
        (hall.data / "erased.txt").unlink()  # As if another machine had done it.
    kept = succeeds(hall, "restore", backup).split("kept in ")[1].strip()
    assert len(tables_in(kept)["members.player"]) == 4
    assert "Erased later" not in succeeds(hall, "export", "players")

    laptop = ClubServer(tmp_path / "laptop", env=SQLITE)
    succeeds(laptop, "restore", kept)
    succeeds(laptop, "backup", tmp_path / "from-laptop.zip")
    assert tables_in(tmp_path / "from-laptop.zip") == tables_in(kept)


def test_restore_is_refused_under_a_running_server(server, backup):
    assert "is running" in fails(server, "restore", backup)


def test_backup_typed_for_restore_on_a_new_laptop_leaves_the_file_alone(backup, tmp_path):
    only_copy = Path(shutil.copy(backup, tmp_path / "club.pepan"))
    assert "use restore" in fails(
        ClubServer(tmp_path, env=SQLITE).copy_empty_club(), "backup", only_copy
    )
    assert only_copy.read_bytes() == backup.read_bytes()


def test_a_damaged_database_names_the_latest_good_backup_which_mends_it(copy, backup, evening):
    (copy.data / "backups" / "2999-01-01-000000-daily.zip").write_bytes(backup.read_bytes()[:-99])
    copy.run(ERASE)
    copy.end_backstage()
    database = copy.data / "club.sqlite3"
    with closing(sqlite3.connect(database)) as sound:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'game_move'"
        [page] = sound.execute(query).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    message = serve_fails(copy)
    assert "damaged" in message and backup.name in message
    succeeds(copy, "restore", backup)
    [kept] = copy.data.glob("backups/*-replaced.sqlite3")
    assert b"\xff" * 4096 in kept.read_bytes()
    with copy:
        assert carries_on(copy, evening)
        assert "Erased later" not in succeeds(copy, "export", "players")


@pytest.mark.parametrize("content", [b"", b"not a database " * 99], ids=["emptied", "overwritten"])
def test_a_file_that_is_no_database_is_not_served(copy, backup, content):
    (copy.data / "club.sqlite3").write_bytes(content)
    assert backup.name in serve_fails(copy)


def test_a_database_from_a_newer_release_is_not_served(copy, backup):
    alter(copy, "INSERT INTO django_migrations VALUES (999, 'game', '9999_later', '2030-01-01')")
    message = serve_fails(copy)
    assert "newer" in message and backup.name in message


def test_an_upgrade_is_preceded_by_a_backup_that_the_new_release_restores(copy, backup):
    # As in a release that had no reviews yet.
    alter(
        copy,
        "DROP TABLE review_review",
        "DROP TABLE review_exercise",
        "DELETE FROM django_migrations WHERE app = 'review'",
    )
    with lock_data_folder(copy.data, ""):  # As the older release's server does.
        assert "stop the server" in fails(copy, "export", "players")
    succeeds(copy, "export", "players")
    assert (copy.data / "club.sqlite3").stat().st_mode & 0o077 == 0
    [older] = copy.data.glob("backups/*-before-upgrade.zip")
    assert "review.review" not in tables_in(older)
    succeeds(copy, "restore", older)
    alter(copy, "SELECT * FROM review_review")
    [kept] = copy.data.glob("backups/*-before-restore.zip")
    assert tables_in(kept)["members.player"] == tables_in(backup)["members.player"]


@pytest.mark.parametrize("upgrade", [False, True], ids=["first start", "upgrade"])
def test_a_start_that_is_killed_while_it_migrates_does_not_spoil_the_next(copy, upgrade):
    if upgrade:
        alter(
            copy,
            "DROP TABLE review_review",
            "DROP TABLE review_exercise",
            "DELETE FROM django_migrations WHERE app = 'review'",
        )
    else:
        shutil.rmtree(copy.data)
    usual = copy.program
    with_quirk(copy, killed_while_migrating).starts_forked = ClubServer.starts_forked
    assert copy.command("export", "players").returncode == -9
    copy.program = usual
    assert ("Иван" in succeeds(copy, "export", "players")) == upgrade
    alter(copy, "SELECT * FROM review_review")


@pytest.mark.server
def test_a_first_start_that_an_older_release_left_half_done_is_done_again(tmp_path):
    club = ClubServer(tmp_path, env=SQLITE).copy_empty_club()
    alter(club, "DELETE FROM django_migrations WHERE app IN ('site', 'standings')")
    succeeds(club, "export", "players")


def test_a_file_with_a_damaged_header_is_not_left_open(copy):
    """Windows could not replace it."""
    (copy.data / "club.sqlite3").write_bytes(b"not a database " * 99)
    code = """
        import gc, psutil
        from club.server.backups.restoring import clear_sqlite
        gc.disable()
        clear_sqlite()
        result = [each.path for each in psutil.Process().open_files() if "sqlite3" in each.path]
    """
    assert copy.run(code) == []
    copy.end_backstage()


@pytest.mark.server
def test_a_clean_stop_makes_a_backup_only_if_something_has_changed(tmp_path):
    club = ClubServer(tmp_path)
    for joining, expected in (("Anna", 1), (None, 1), ("Bert", 2)):
        with club:
            if joining:
                club.visitor().post("/join/", username=joining, password="acorn ace")
        assert not any(log.stat().st_size for log in club.data.glob("*-wal"))
        backups = sorted(club.data.glob("backups/*-stop.zip"))
        assert len(backups) == len(tables_in(backups[-1])["members.player"]) == expected


def test_backups_keep_their_order_when_the_clock_is_put_back(own_folder):
    (own_folder / "backups").mkdir()
    in_an_hour = datetime.now(UTC) + timedelta(hours=1)
    (own_folder / "backups" / f"{in_an_hour:%Y-%m-%d-%H%M%S}-daily.zip").touch()
    stored.new_path("stop").touch()
    assert [each.reason for each in stored.backups()] == ["stop", "daily"]


def test_a_new_club_does_not_push_out_the_last_backup_of_a_lost_one(own_folder):
    stored.new_path("stop").write_text("the lost club")
    stored.keep_last_of_lost_club()
    for _ in range(9):
        stored.new_path("stop").touch()
    stored.thin_out()
    assert stored.backups()[-1].path.read_text() == "the lost club"


def test_a_backup_with_rows_that_do_not_fit_changes_nothing(copy, backup, tmp_path):
    def lose_the_players(manifest, files):
        manifest["tables"]["members.player"]["rows"] = 0
        files["tables/members.player.jsonl"] = b""

    before = (copy.data / "club.sqlite3").read_bytes()
    message = fails(copy, "restore", edited(backup, tmp_path / "bad.zip", lose_the_players))
    assert "Nothing was changed" in message
    assert (copy.data / "club.sqlite3").read_bytes() == before


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda manifest, _: manifest.update(version=2), "newer"),
        (lambda manifest, _: manifest["migrations"].append(["game", "9999_later"]), "newer"),
        (lambda manifest, _: manifest.update(format="other"), "not a backup"),
        (lambda manifest, _: manifest.update(tables=[]), "damaged"),
        (lambda _, files: files.pop("tables/game.move.jsonl"), "damaged"),
    ],
)
def test_a_file_is_checked_before_anything_is_touched(backup, tmp_path, edit, cause):
    with pytest.raises(Trouble, match=cause):
        Archive(edited(backup, tmp_path / "bad.zip", edit))


@pytest.mark.parametrize("steps", ["unpack", "unpack zip", "zip", "unpack zip unpack"])
def test_a_backup_that_was_unpacked_or_zipped_again_reads_the_same(backup, tmp_path, steps):
    path = Path(shutil.copy(backup, tmp_path))
    for number, step in enumerate(steps.split()):
        if step == "unpack":
            ZipFile(path).extractall(path := tmp_path / f"záloha {number}")
            (path / ".DS_Store").touch()
        else:
            path = Path(shutil.make_archive(tmp_path / str(number), "zip", tmp_path, path.name))
            with ZipFile(path, "a") as as_finder_does:
                as_finder_does.writestr("__MACOSX/._club", "")
    original, found = Archive(backup), Archive(path)
    assert found.secret_key == original.secret_key
    assert list(found.batches("game.move")) == list(original.batches("game.move")) != []


def test_a_folder_that_is_not_one_whole_backup_is_refused(backup, tmp_path):
    ZipFile(backup).extractall(tmp_path / "club")
    (tmp_path / "club" / "tables" / "game.move.jsonl").unlink()
    for folder in (tmp_path / "club", tmp_path / "club" / "tables"):
        with pytest.raises(Trouble, match="not a backup"):
            Archive(folder)


@pytest.mark.parametrize("padding", [0, 2**20], ids=["alone", "in a large zip"])
@pytest.mark.parametrize("entry", ["manifest.json", "secret-key", "tables/game.move.jsonl"])
def test_an_entry_that_unpacks_to_far_too_much_is_refused(backup, tmp_path, entry, padding):
    with ZipFile(backup) as source, ZipFile(path := tmp_path / "large.zip", "w") as target:
        for name in source.namelist():
            content = source.read(name) + b" " * (LONGEST_LINE if name == entry else 0)
            target.writestr(name, content, ZIP_DEFLATED, 1)
        target.writestr("padding", bytes(padding))
    with pytest.raises(Trouble, match="unpacks to far more"):
        Archive(path)


def test_one_changed_byte_is_noticed(backup, tmp_path):
    path = edited(backup, tmp_path / "stored.zip", lambda *_: None)
    Archive(path)
    path.write_bytes(path.read_bytes().replace(b'"person"', b'"persom"', 1))
    with pytest.raises(Trouble, match="damaged"):
        Archive(path)


def test_a_download_holds_no_live_match_and_no_sign_in(server, evening, backup, tmp_path):
    assert evening.other.post("/organiser/backup/").status_code == 403
    content = evening.admin.post("/organiser/backup/").content
    whole, download = tables_in(backup), tables_in(io.BytesIO(content))
    assert [match["id"] for match in download["game.match"]] == [evening.finished]
    assert {move["match_id"] for move in download["game.move"]} == {evening.finished}
    assert whole["sessions.session"] and not download["sessions.session"]
    assert whole["lobby.chair"] and not download["lobby.chair"]
    assert download["members.player"] == whole["members.player"]
    assert "secret-key" not in ZipFile(io.BytesIO(content)).namelist()
    (tmp_path / "download.zip").write_bytes(content)
    said = succeeds(ClubServer(tmp_path, env=SQLITE), "restore", tmp_path / "download.zip")
    assert "Players: 3. Matches: 1." in said and "sign in again" in said


def test_the_daily_backup_is_made_once_a_day(copy):
    [old] = copy.data.glob("backups/*")
    old.rename(old.with_name("2020-01-01-000000-daily.zip"))
    copy.run(
        """
        from club.server.backups.automatic import AutomaticBackups
        AutomaticBackups.FIRST_DAILY_AFTER = AutomaticBackups.PAUSE_AFTER_AN_ATTEMPT = 0
        for _ in range(2):
            AutomaticBackups().make_if_due()
        """
    )
    copy.end_backstage()
    _, today = sorted(copy.data.glob("backups/*-daily.zip"))
    assert len(tables_in(today)["game.match"]) == 2


def test_old_backups_are_thinned_out(own_folder):
    (folder := own_folder / "backups").mkdir()
    last = datetime(2020, 12, 31, tzinfo=UTC)
    for days in range(500):
        for reason in ["daily"] + ["manual", "before-upgrade"] * (days % 50 == 0):
            (folder / f"{last - timedelta(days):%Y-%m-%d-%H%M%S}-{reason}.zip").touch()
    stored.thin_out()

    def ages(reason):
        return [(last - each.made_at).days for each in stored.backups() if each.reason == reason]

    assert ages("daily") == [
        *(0, 1, 2, 3, 4, 5, 6),
        *(11, 18, 25, 31, 32, 39, 46),
        *(61, 92, 122, 153, 184, 214, 245, 275, 306, 335, 366),
    ]
    assert ages("before-upgrade") == [0, 50, 100, 150, 200]
    assert len(ages("manual")) == 10
