"""Every relative link in the pages leads to a file, and to a heading if it names one."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from headings, and those that are written out."""
    text = prose(page)
    headings = re.findall(r"^#+ (.+)", text, re.M)
    made = {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}
    return made | set(re.findall(r'<a (?:id|name)="([^"]+)"', text))


def links(page):
    found = re.findall(r'\]\(([^)]+)\)|src="([^"]+)"', prose(page))
    return [link for link in map("".join, found) if "://" not in link]


def is_broken(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return not target.exists() or bool(anchor and anchor not in anchors(target))


def test_every_link_resolves():
    every = [(page, link) for page in PAGES for link in links(page)]
    assert len(every) > 100
    assert [f"{page.name}: {link}" for page, link in every if is_broken(page, link)] == []


def test_the_check_finds_a_missing_file_or_heading(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# One, two\n[a](#one-two) [b](page.md#three) [c](other.md)\n")
    assert [is_broken(page, link) for link in links(page)] == [False, True, True]
