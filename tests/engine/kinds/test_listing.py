from pathlib import Path

import pytest

from classifier.engine.kinds import CODES, kind_named, known_mistakes

MANUAL = Path(__file__).parents[3] / "docs" / "question-kinds.md"


@pytest.mark.parametrize("code", CODES)
def test_the_manual_lists_every_setting_and_code(code):
    kind = kind_named(code)
    section = MANUAL.read_text(encoding="utf-8").partition(f"\n## {code}\n")[2].partition("\n## ")[0]
    public = [*(f.name for f in kind.fields), *kind.presets, *kind.variations, *kind.aims]
    public += [mistake.code for mistake in kind.mistakes]
    assert [word for word in public if f"`{word}`" not in section] == []


@pytest.mark.parametrize("code", CODES)
def test_a_mistakes_code_means_the_same_in_every_kind(code):
    assert all(known_mistakes()[m.code].title == m.title for m in kind_named(code).mistakes)
