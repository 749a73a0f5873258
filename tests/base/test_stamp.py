from jopan.base import stamp
from jopan.base.cache import Cache
from jopan.base.files import path_digest


def test_only_an_edit_to_code_announces_scripts(tmp_path):
    names = ("a.md", "a.py")
    for name in names:
        (tmp_path / name).write_text("1")
    assert not stamp.has_edited_code(tmp_path, "book")
    files = {name: path_digest(tmp_path / name) for name in names}
    stamp.record(Cache(tmp_path), "book", stamp.Stamp(files, []))
    for name in names:
        (tmp_path / name).write_text("22")
        assert stamp.has_edited_code(tmp_path, "book") == (name == "a.py")
