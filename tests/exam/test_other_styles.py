"""Correct pages, model-written from the designs alone, in styles of CSS that the exam doesn't use."""

import pytest

from fixui.loop.request import Request
from fixui.loop.workshop import Workshop
from tests.exam.staging import OWN_PAGES, copy_page


@pytest.mark.parametrize("page", OWN_PAGES, ids=lambda page: page.name)
async def test_a_correct_page_passes(stage, shared, tmp_path, page):
    async with Workshop(copy_page(shared, page, tmp_path), stage=stage) as workshop:
        job = await workshop.plan(Request(str(shared / "designs" / page.name), "index.html"))
        judgement = await workshop.verify(job)

    assert judgement.outcome == "pass", judgement.worst.findings or judgement.worst.reason
