import io
import os
import unicodedata
import zipfile

import pytest

from arena.plugins import archives
from arena.plugins.archives import read_archive
from arena.rules.errors import UsageError


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def claiming(size):
    """A small ZIP whose directory says that its file unpacks to this size."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("big.py", "#")
        archive.infolist()[0].file_size = size
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "class.zip").write_bytes(content)
        return read_archive(tmp_path / "class.zip")

    return read


def test_a_folder_and_its_zip_give_the_same_python_files(tmp_path, read):
    clutter = ["__MACOSX/a.py", "._a.py", ".git/hook.py", "bo/env/pyvenv.cfg", "bo/env/bin/x.py"]
    files = {"a.py": b"1", "bo/B.PY": b"2", "bo/essay.pdf": b"", "cy.zip": zipped({"c.py": "3"})}
    files |= dict.fromkeys(clutter, b"")
    for name, content in files.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_bytes(content)
    for tree in (read_archive(tmp_path / "class"), read(zipped(files))):
        assert tree == {"a.py": b"1", "bo/B.PY": b"2", "cy.zip/c.py": b"3"}
        assert (tree.others, tree.spoiled) == (["bo/essay.pdf"], {})


@pytest.mark.parametrize("path", ["../a.py", "a/../../a.py", "/a.py", "..\\a.py", "C:\\a.py"])
def test_a_path_that_leads_out_of_the_zip_is_refused(read, path):
    with pytest.raises(UsageError, match="leads out of the ZIP"):
        read(zipped({"fine.py": "", path: ""}))


def test_a_zip_past_the_limits_is_refused_unread(read, monkeypatch):
    with pytest.raises(UsageError, match="more than 512 MB"):
        read(claiming(1 << 30))
    monkeypatch.setattr(archives, "MOST_FILES", 2)
    with pytest.raises(UsageError, match="more than 2 files"):
        read(zipped(dict.fromkeys("abc", "")))


def test_a_file_that_is_no_zip_is_refused(read):
    with pytest.raises(UsageError, match="not a ZIP"):
        read(zipped({"a.py": "1"})[:-10])


def test_a_bad_nested_zip_spoils_only_itself(read):
    deep = zipped({"a.py": ""})
    for _ in range(archives.DEEPEST):
        deep = zipped({"in.zip": deep})
    bad = {
        "climbs.zip": zipped({"fine.py": "", "../ada.py": "stolen"}),
        "bomb.zip": claiming(100 << 20),
        "long.zip": claiming(5 << 20),
        "torn.zip": b"PK",
        "deep.zip": deep,
        "bzip.zip": zipped({"a.py": ""}, zipfile.ZIP_BZIP2),
    }
    tree = read(zipped({"ada.py": "1", **bad}))
    assert tree == {"ada.py": b"1"}
    assert set(tree.spoiled) == set(bad)


def test_names_from_macos_and_windows_are_read_as_typed(read):
    name = unicodedata.normalize("NFD", "José 张.py").encode()
    stand_in = "x" * len(name)  # an ASCII name is written without the UTF-8 flag
    content = zipped({stand_in: "1", "bo\\b.py": "2"}).replace(stand_in.encode(), name)
    assert set(read(content)) == {"José 张.py", "bo/b.py"}


@pytest.mark.skipif(os.name == "nt", reason="only an administrator can make a link there")
def test_a_link_in_a_submission_does_not_bring_in_a_classmates_file(tmp_path):
    (tmp_path / "ada.py").write_text("1")
    (tmp_path / "bo").mkdir()
    (tmp_path / "bo" / "main.py").symlink_to(tmp_path / "ada.py")
    assert set(read_archive(tmp_path)) == {"ada.py"}
