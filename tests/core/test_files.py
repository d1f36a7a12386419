import os

import pytest

from rulesbook import FileError
from rulesbook.core.files import WouldReplace, expand, read_bytes, write_file


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine").write_bytes(b"old")
    return tmp_path / "mine"


@pytest.mark.parametrize(("content", "how"), [(b"old", {}), (b"new", {"over": b"old"}), (b"new", {"replace": True})])
def test_a_file_is_replaced_when_nothing_is_lost_or_when_told(path, content, how):
    write_file(path, content, **how)
    assert path.read_bytes() == content and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("how", "cause"), [({}, "already exists"), ({"over": b"OLD"}, "has changed since")])
def test_different_or_newer_content_stays(path, how, cause):
    with pytest.raises(WouldReplace, match=cause):
        write_file(path, b"new", **how)
    assert path.read_bytes() == b"old"


def test_nothing_replaces_a_read_only_file_or_writes_in_a_read_only_folder(path):
    path.chmod(0o444)
    with pytest.raises(FileError, match="it is read-only"):
        write_file(path, b"new", replace=True)
    path.parent.chmod(0o555)
    with pytest.raises(FileError, match="folder is read-only"):
        write_file(path.parent / "other", b"new")
    path.parent.chmod(0o755)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(("name", "cause"), [("", "a folder"), ("mine/x", "not a folder"), ("none/x", "No such")])
def test_a_place_that_cannot_hold_a_file_is_named(path, name, cause):
    with pytest.raises(FileError, match=cause):
        write_file(path.parent / name, b"new", replace=True)


def test_a_failed_write_leaves_the_old_file_whole(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(FileError, match="No space"):
        write_file(path, b"new", replace=True)
    assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


def test_only_a_real_home_folder_is_expanded():
    assert expand("~/a") == expand("~") / "a" != expand("~$a") and expand("~$a").name == "~$a"
    with pytest.raises(FileError, match="not the name of a file"):
        read_bytes(None)
