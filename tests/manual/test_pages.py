"""The manual says what is true."""

import re
import shlex

import pytest

from tests.server import ROOT, sobremesa

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page_of_the_manual():
    listed = set(re.findall(r"\(docs/\w+/([\w-]+\.md)\)", (ROOT / "README.md").read_text()))
    assert listed == {page.name for page in ROOT.glob("docs/*/*.md")}


def test_the_example_record_replays_as_shown(tmp_path, monkeypatch):
    record, console = re.findall(
        r"```\w+\n(.*?)```", (ROOT / "docs/contributors/records.md").read_text(), re.S
    )
    (tmp_path / "match.json").write_text(record)
    monkeypatch.chdir(tmp_path)
    examples = [example.split("\n", 1) for example in console.split("$ sobremesa ")[1:]]
    assert [sobremesa(*shlex.split(command)).stdout for command, _ in examples] == [
        output for _, output in examples
    ]
