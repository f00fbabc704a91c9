"""What `backup` and `restore` refuse, and that a refusal or a failure changes nothing."""

import gzip
import io
import stat
import subprocess

import pytest

from ginrummy.backups import BackupError, archive
from tests.operations.kept import BACKUP, FACTS, lines_of, packed, tables_of
from tests.support.player import Player


@pytest.fixture(scope="module")
def stopped(start_lasting_site):
    """The tests leave its matches as they find them."""
    site = start_lasting_site(redis=False, start=False)
    site.manage("restore", BACKUP)
    return site


def contents(site, tmp_path):
    site.manage("backup", tmp_path / "now", "--overwrite")
    return tables_of(tmp_path / "now")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"SQLite format 3\0", "not a Gin Rummy backup"),
        (gzip.compress(b'[{"model": "auth.user"}]'), "not a Gin Rummy backup"),
        (gzip.compress(b'{"ginrummy_backup":2,"migrations":{}}\n'), "newer release"),
        (gzip.compress(b'{"ginrummy_backup":1}\n'), "damaged"),
    ],
    ids=["empty", "database", "other JSON", "later format", "no header"],
)
def test_other_files_are_named_for_what_they_are(content, reason):
    with pytest.raises(BackupError, match=reason):
        archive.verify(io.BytesIO(content))


def test_a_file_cut_or_changed_anywhere_is_refused():
    whole = BACKUP.read_bytes()
    for place in [*range(10, len(whole), 97), *range(len(whole) - 8, len(whole))]:
        with pytest.raises(BackupError, match="cut short"):
            archive.verify(io.BytesIO(whole[:place]))
        changed = whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
        with pytest.raises(BackupError):
            archive.verify(io.BytesIO(changed))


@pytest.mark.slow
def test_a_restore_that_is_refused_or_fails_halfway_changes_nothing(stopped, tmp_path):
    before = contents(stopped, tmp_path)
    assert "Add --overwrite" in stopped.refusal("restore", BACKUP)
    assert "No such file" in stopped.refusal("restore", tmp_path / "missing", "--overwrite")

    header, *lines = lines_of(BACKUP)
    later = header | {"migrations": [*header["migrations"], ["games", "9999_later"]]}
    matches = next(n for n, line in enumerate(lines) if "games.match" in str(line)[:30])
    for reason, altered in {
        "newer release (migration games.9999_later)": [later, *lines],
        "it lacks games.": [header, *lines[:matches], *lines[matches + 2 :]],
        "foreign key": [header, *lines[: matches + 1], *lines[matches + 2 :]],
    }.items():
        (tmp_path / "altered").write_bytes(packed(altered))
        assert reason in stopped.refusal("restore", tmp_path / "altered", "--overwrite")
    assert contents(stopped, tmp_path) == before


@pytest.mark.slow
def test_a_running_site_is_not_replaced_even_when_idle_but_a_killed_one_is(start_site):
    site = start_site(redis=False)
    assert "Stop it" in site.refusal("restore", BACKUP, "--overwrite")
    newcomer = Player(site.url)
    site.kill()
    assert "Add --overwrite" in site.refusal("restore", BACKUP)

    command = [*site.command, "restore", "-", "--overwrite"]
    subprocess.run(command, env=site.env, input=BACKUP.read_bytes(), check=True, timeout=120)
    site.start()
    assert newcomer.post("tables").status_code == 401
    assert Player(site.url, token=FACTS["token"]).record(FACTS["finished"])["hands"]


@pytest.mark.slow
def test_a_backup_is_private_and_replaces_only_a_backup_and_only_when_told(stopped, tmp_path):
    path = tmp_path / "club.backup"
    stopped.manage("backup", path)
    first = path.read_bytes()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "add --overwrite" in stopped.refusal("backup", path)
    assert path.read_bytes() == first
    key = stopped.data_dir / "secret-key"
    assert "not a backup" in stopped.refusal("backup", key, "--overwrite")
    assert [each.name for each in tmp_path.iterdir()] == ["club.backup"]


def test_an_empty_database_gives_no_backup_and_leaves_no_file(start_site, tmp_path):
    site = start_site(redis=False, start=False)
    assert "holds no site" in site.refusal("backup", tmp_path / "club.backup")
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
def test_a_backup_from_before_some_migrations_is_brought_up_to_date(start_site, tmp_path):
    old, new = (start_site(redis=False, start=False) for _ in range(2))
    old.manage("migrate", "accounts", "0001")
    old.manage("migrate", "axes", "0004")  # Its tables have columns that are gone today.
    assert "games.match" not in contents(old, tmp_path)
    assert any(
        "trusted" in line["columns"] for line in lines_of(tmp_path / "now")[1:] if "columns" in line
    )
    new.manage("restore", tmp_path / "now")
    new.manage("migrate", "--check")
    permissions = contents(new, tmp_path)["auth.permission"]
    assert "view_match" in {row["codename"] for row in permissions}
