from dataclasses import replace

import pytest

from tracetable.activities import folders
from tracetable.views.web.maker.editors import all_editors
from tracetable_engine.registry import ACTIVITIES


def test_each_kind_that_an_editor_offers_has_an_example_to_start_from():
    kinds = [kind for editor in all_editors() for kind in editor.kinds]
    assert kinds[:4] == ["ant", "flowchart", "garden", "puzzle"]
    assert set(kinds) <= set(folders.examples())


@pytest.mark.parametrize(
    ("files", "offered"),
    [(None, False), ([], False), (["editor.html"], False), (["editor.html", "editor.js"], True)],
)
def test_a_new_activity_is_offered_only_if_it_has_an_editor(monkeypatch, tmp_path, files, offered):
    monkeypatch.setitem(ACTIVITIES, "counting", replace(ACTIVITIES["ant"], name="counting"))
    monkeypatch.setattr(folders, "folder_of", lambda activity: tmp_path / activity)
    if files is not None:
        (tmp_path / "counting").mkdir()
    for file in files or []:
        (tmp_path / "counting" / file).write_text('{% set kinds = {"counting": "Count"} %}')
    assert [editor.kinds for editor in all_editors()] == [{"counting": "Count"}] * offered
