"""Whether a variant is wrongly chosen or wrongly defined, where another one has the design's look."""

import json
from pathlib import Path

import pytest

from fixui.loop.jobs.job import Case
from fixui.tools.browser.mount import Mount
from fixui.tools.gate.design_reference import DesignReference
from tests.support.designs import FACES, RESET, Sketch, Studio
from tests.support.repairs import attempt, blame, page, write_files

LAYOUT = """.row { display: flex; gap: 8px; padding: 8px; background: #fff }
  .btn { display: flex; padding: 8px 16px; border-radius: 4px }"""
GREY, PINK = "background: #e0e0e0", "background: #f0b0b0"


@pytest.fixture
def studio(renderer, tmp_path):
    return Studio(renderer, tmp_path)


def button(variant, label="Save", **properties):
    figma = {
        "type": "INSTANCE",
        "componentProperties": {name: {"type": "VARIANT", "value": value} for name, value in properties.items()},
    }
    return f"<div class='btn btn--{variant}' data-figma='{json.dumps(figma)}'><p>{label}</p></div>"


async def findings(studio, designed, coded, css):
    look = f".btn--neutral {{ {GREY}; color: #111 }} .btn--dark {{ background: #222; color: #fff }}"
    design = await studio.design(Sketch(f'<div class="row">{designed}</div>', LAYOUT + look))
    mount = studio.mount(f'<div class="row">{coded}</div>', LAYOUT + css)
    return await blame(studio.renderer, Case("case", mount, DesignReference(design)))


async def test_the_finding_names_both_variants(studio):
    css = f".btn--ghost {{ {PINK} }} .btn--muted, .btn--neutral {{ {GREY}; color: #111 }}"
    found = await findings(studio, button("neutral", Variant="Neutral"), button("ghost"), css)
    assert {(each.cause, each.message) for each in found} == {
        ("use", "<div> is `btn--ghost`; the design's is Neutral. Use `btn--neutral`.")
    }


@pytest.mark.parametrize(("properties", "cause"), [({"Variant": "Neutral"}, None), ({}, "use")])
async def test_the_variant_that_the_design_names_is_kept(studio, properties, cause):
    css = f".btn--neutral {{ {PINK}; color: #111 }} .btn--muted {{ {GREY}; color: #111 }}"
    (finding,) = await findings(studio, button("neutral", **properties), button("neutral"), css)
    assert finding.cause == cause


async def test_a_variant_that_shares_one_value_is_not_taken(studio):
    css = f".btn--neutral {{ {PINK}; color: #00a }} .btn--muted {{ {GREY}; color: #a00 }}"
    found = await findings(studio, button("neutral"), button("neutral"), css)
    assert [each.cause for each in found] == [None, None]


async def test_a_colour_that_is_wrong_in_every_use_is_the_definitions(studio):
    css = f".btn--neutral {{ {PINK}; color: #111 }} .btn--muted {{ {GREY}; color: #111 }}"
    both = button("neutral") + button("neutral", "Close")
    (finding,) = await findings(studio, both, both, css)
    assert (finding.cause, len(finding.places)) == (None, 2)


async def test_a_control_is_not_restyled_as_its_missing_neighbour(studio):
    css = f".btn--neutral {{ {GREY}; color: #111 }} .btn--dark {{ background: #222; color: #fff }}"
    designed = button("neutral", "Save") + button("neutral", "Send") + "".join(f"<p>{each}</p>" for each in "ABCDEF")
    coded = button("dark", "Stop") + "".join(f"<p>{each}</p>" for each in "ABCDEF")
    found = await findings(studio, designed, coded, css)
    assert "background-color" in {each.property for each in found}
    assert {each.cause for each in found} == {None}


async def test_no_style_is_judged_by_an_element_that_is_the_wrong_variant(studio):
    look = f".btn--neutral {{ {GREY}; color: #111 }}"
    design = await studio.design(
        Sketch(f'<div class="row">{button("neutral", Variant="Neutral")}</div>', LAYOUT + look)
    )
    css = f"{FACES}{RESET}{LAYOUT}{look} .btn--ghost, .btn--neutral {{ border-radius: 12px }} .btn--ghost {{ {PINK} }}"
    write_files(studio.folder, {"index.html": page(f'<div class="row">{button("ghost")}</div>'), "styles.css": css})
    case = Case("case", Mount(studio.folder, Path("index.html")), DesignReference(design))
    edits = await attempt(studio.renderer, case, protected=["index.html"])
    assert (edits.files, [each.summary.split()[0] for each in edits.suggestions]) == ((), ["class"])
