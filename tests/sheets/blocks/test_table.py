import re

from sheets import (
    Heading,
    Sheet,
    Table,
)
from tests import pdf_checks as checks


def test_a_long_table_repeats_its_heading_and_headers():
    table = Table(["Skill", "Total"], [[f"skill{n}x", n] for n in range(150)])
    pages = checks.page_texts(checks.printed(Sheet("Ada", [Heading("Talents"), table])).data)
    assert len(pages) > 1
    assert all("TALENTS SKILL TOTAL skill" in page for page in pages)
    assert re.findall(r"skill(\d+)x", " ".join(pages)) == [str(n) for n in range(150)]
