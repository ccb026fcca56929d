import pytest

from tests.support.processes import casino, migrated


@pytest.mark.slow
def test_a_start_makes_no_new_site_in_an_emptied_file_but_does_after_it_is_deleted(tmp_path):
    assert casino(migrated(tmp_path), "clearsessions")[0] == 0
    database = tmp_path / "casino.sqlite3"
    database.write_bytes(b"")

    status, _, errors = casino(tmp_path, "--port", "0")

    assert (status, "restore a backup" in errors, database.read_bytes()) == (1, True, b"")
    database.unlink()
    assert casino(tmp_path, "clearsessions")[0] == 0
