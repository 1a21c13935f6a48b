"""An edit that would gain a pass at the cost of another variant, state, theme or width is only suggested."""

import pytest

from fixui.tools.source.bystanders.harm import harms
from fixui.tools.source.bystanders.survey import first_survey, survey_again
from tests.support.repairs import attempt, page, repair, wanting, write_files

THEMES = """:root { --gray-5: #555555; --gray-7: #777777; --gray-c: #cccccc; }
:root { --text-body: #111111; --text-quiet: var(--gray-5); --icon-quiet: #777777; }
.dark { --text-body: #eeeeee; --text-quiet: #aaaaaa; --icon-quiet: #bbbbbb; }
"""
TWINS = """:root { --text-a: #111; --text-hint: #777; --text-note: #777; }
.dark { --text-a: #eee; --text-hint: #aaa; --text-note: #bbb; }
"""
TAG = '<div><b class="tag tag-plain pad-2">Sale</b></div>'

# The markup, its stylesheet, what is asked of `b` or `input`, and words of the reason.
RISKY = {
    "a literal for a token": (
        TAG,
        ":root { --space-1: 4px; --space-3: 12px; } .tag { padding-top: var(--space-3); }",
        {"padding-top": "14px"},
        "gives up a token",
    ),
    "a literal for a token on some sides": (
        TAG,
        ":root { --space-1: 4px; --space-3: 12px; } .tag { padding: var(--space-3); }",
        {"padding-top": "11px", "padding-bottom": "11px"},
        "gives up a token",
    ),
    "a literal for a themed colour": (TAG, THEMES + ".tag { color: var(--text-body); }", {"color": "#b91c1c"}, ""),
    "the page's token for a surface that only lets too much through": (
        TAG,
        """:root { --card-bg: rgb(255 255 255 / 0.8); --background: #fff; }
        .dark { --card-bg: rgb(40 40 40 / 0.8); --background: #111; } .tag { background: var(--card-bg); }""",
        {"background-color": "#ffffff"},
        "changes in the theme .dark",
    ),
    "a gap that only a wide window has room for": (
        TAG,
        ".tag { display: flex; column-gap: 100px; }",
        {"column-gap": "420px"},
        "may have no room",
    ),
    "a new literal colour beside a theme": (
        TAG,
        THEMES + ".tag { color: var(--text-body); }",
        {"background-color": "#fafafa"},
        "stay as it is in another theme",
    ),
    "a new literal colour beside a theme that has no tokens": (
        TAG,
        ".tag { color: #111; } @media (prefers-color-scheme: dark) { .tag { color: #eee; } }",
        {"background-color": "#fafafa"},
        "stay as it is in another theme",
    ),
    "a literal for no colour beside a theme": (
        TAG,
        THEMES + ".tag { color: var(--text-body); background-color: transparent; }",
        {"background-color": "#fafafa"},
        "stay as it is in another theme",
    ),
    "a least width that no phone has": (TAG, ".tag { min-width: 0; }", {"min-width": "680px"}, "may have no room"),
    "a literal over an inherited token": (
        TAG,
        ":root { --ink: #b91c1c; } div:has(.tag) { color: var(--ink); } .tag { font-size: 12px; }",
        {"color": "#0000ff"},
        "gives up",
    ),
    "the browser's black for a token": (
        TAG,
        ":root { --ink: #b91c1c; } .tag { color: var(--ink); }",
        {"color": "#000000"},
        "gives up a token",
    ),
    "a fixed size for a fluid one": (TAG, ".tag { font-size: 2vw; }", {"font-size": "20px"}, "follows the width"),
    "a class that is named for its value": (
        TAG,
        ":root { --space-2: 8px; --space-3: 12px; } .pad-2 { padding-top: var(--space-2); }",
        {"padding-top": "12px"},
        "named for the value",
    ),
    "a variant that becomes another": (
        TAG,
        ".tag-plain { color: #333; } .tag-loud { color: #f00; }",
        {"color": "#ff0000"},
        "the same as it does as .tag-loud",
    ),
    "the rule for the state that the page is in": (
        '<div><input aria-label="Name" class="field" required></div>',
        ".field { background: #fff; } .field:invalid { background: #fee; }",
        {"background-color": "#ffffff"},
        "",
    ),
    "a rule for this width": (
        TAG,
        ".tag { padding-top: 4px; } @media (min-width: 1000px) { .tag { padding-top: 8px; } }",
        {"padding-top": "4px"},
        "",
    ),
    "a colour that comes too near the hover's": (
        TAG,
        ".tag { background: #f5f5f5; } .tag:hover { background: #e6e6e6; }",
        {"background-color": "#e3e3e3"},
        "the same as it does under :hover",
    ),
    "a tint that overtakes the hover's": (
        TAG,
        ".tag { background: rgb(0 0 0 / 0.1); } .tag:hover { background: rgb(0 0 0 / 0.2); }",
        {"background-color": "rgb(0 0 0 / 0.4)"},
        "the other way under :hover",
    ),
    "what it has among siblings": (
        '<b class="tag">Sale</b>',
        ".tag { color: #333; } .tag:not(:last-child) { margin-right: 8px; }",
        {"margin-right": "8px"},
        "mounted alone",
    ),
    "a spacing in pixels that another size of type shares": (
        TAG,
        ".tag { font-size: 14px; letter-spacing: -1px; } @media (max-width: 600px) { .tag { font-size: 12px; } }",
        {"letter-spacing": "-2px"},
        "changes at a width of 375px",
    ),
    "the blur of a bar that stays in view": (
        TAG,
        ".tag { position: sticky; backdrop-filter: blur(8px); }",
        {"backdrop-filter": "none"},
        "scrolls behind it",
    ),
    "the gutters of a centred box": (
        TAG,
        ".tag { display: block; max-width: 900px; margin: 0 auto; padding: 0 20px; }",
        {"padding-left": "0px", "padding-right": "0px"},
        "keeps the content off the edge",
    ),
    "two tokens that differ in the dark": (
        TAG,
        TWINS + ".tag { color: var(--text-a); }",
        {"color": "#777777"},
        "differs in another theme",
    ),
}


@pytest.mark.parametrize(("body", "css", "values", "reason"), RISKY.values(), ids=RISKY)
async def test_it_is_only_suggested(renderer, tmp_path, body, css, values, reason):
    write_files(tmp_path, {"index.html": page(body), "styles.css": css})
    edits = await attempt(renderer, wanting(tmp_path, {"b, input": values}), props=False)
    (suggestion,) = edits.suggestions
    assert (edits.files, (tmp_path / "styles.css").read_text()) == ((), css)
    assert reason in suggestion.risk and suggestion.risk
    assert suggestion.diff.startswith("--- a/styles.css\n") and suggestion.source.startswith("styles.css:")


async def test_a_themed_token_is_corrected_for_its_own_theme_and_an_icons_is_not_borrowed(renderer, tmp_path):
    css = THEMES + ".tag { color: var(--text-quiet); }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"color": "#777777"}}))
    assert (tmp_path / "styles.css").read_text() == css.replace("quiet: var(--gray-5)", "quiet: var(--gray-7)")


async def test_of_two_tokens_the_one_that_the_rule_is_named_for_wins(renderer, tmp_path):
    write_files(
        tmp_path, {"index.html": page('<b class="note">A</b>'), "styles.css": TWINS + ".note { color: var(--text-a); }"}
    )
    edits = await repair(renderer, wanting(tmp_path, {"b": {"color": "#777777"}}))
    assert (tmp_path / "styles.css").read_text() == TWINS + ".note { color: var(--text-note); }"
    assert edits.changes[0].reach == ("the same element in the theme .dark",)


async def test_a_missing_declaration_joins_its_kin(renderer, tmp_path):
    css = ".tag { font-size: 12px; } .tag-plain { color: #333; } .pad-2 { padding: 8px; }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"letter-spacing": "1px", "background-color": "#eeeeee"}}))
    expected = css.replace("12px;", "12px; letter-spacing: 1px;").replace("#333;", "#333; background-color: #eeeeee;")
    assert (tmp_path / "styles.css").read_text() == expected


async def test_an_addition_does_not_win_over_a_state(renderer, tmp_path):
    css = ".tag { top: 0; } .tag:hover { color: #00f; } div .tag.tag-plain { background: #eee; }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"color": "#333333"}}))
    assert (tmp_path / "styles.css").read_text() == css.replace("top: 0;", "top: 0; color: #333;")


async def test_the_right_edits_stay_beside_a_harmful_one(renderer, tmp_path):
    css = ".tag { padding-top: 1px; font-size: 12px; } .tag-plain { color: #333; } .tag-loud { color: #f00; }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    values = {"padding-top": "2px", "font-size": "14px", "color": "#ff0000"}
    edits = await attempt(renderer, wanting(tmp_path, {"b": values}), props=False)
    assert (tmp_path / "styles.css").read_text() == css.replace("1px", "2px").replace("12px", "14px")
    assert (len(edits.changes), len(edits.suggestions)) == (2, 1)


async def test_a_class_that_only_shares_a_rule_is_no_variant(renderer, tmp_path):
    css = ".tag { font-size: 12px; } .price, .total { font-size: 14px; }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"font-size": "14px"}}), props=False)
    assert (tmp_path / "styles.css").read_text() == css.replace("12px", "14px")


async def test_a_variants_font_is_swapped_and_the_declaration_that_reads_it_stays(renderer, tmp_path):
    css = """:root { --font-small: 400 14px serif; --font-base: 400 16px serif; }
.tag { font: var(--tag-font); } .tag-plain { --tag-font: var(--font-small); }"""
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"font-size": "16px"}}), props=False)
    assert (tmp_path / "styles.css").read_text() == css.replace("var(--font-small)", "var(--font-base)")


async def test_an_icons_size_is_no_token_for_a_field(renderer, tmp_path):
    css = ":root { --size-icon-large: 40px; } .tag { display: block; height: 44px; }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"height": "40px"}}))
    assert (tmp_path / "styles.css").read_text() == css.replace("44px", "40px")


async def test_a_variant_may_lose_a_token_that_happens_to_share_its_name(renderer, tmp_path):
    css = """:root { --font-small: 400 14px serif; --font-base: 400 16px serif; --space-2: 8px; --radius-1: 4px; }
.tag { font: var(--tag-font); }
.tag-small { --tag-font: var(--font-small); padding: var(--space-2); border-radius: var(--radius-1); }"""
    write_files(tmp_path, {"index.html": page('<div><b class="tag tag-small">Sale</b></div>'), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"font-size": "16px"}}), props=False)
    assert (tmp_path / "styles.css").read_text() == css.replace("var(--font-small)", "var(--font-base)")


# The stylesheet, what is asked of `b`, and the one change to the stylesheet.
SPARING = {
    "a padding keeps its token beside a border": (
        ":root { --pad-lg: 16px; } .tag { border: 1px solid; padding: var(--pad-lg); }",
        {"padding": "15px"},
        ("padding: var(--pad-lg)", "padding: calc(var(--pad-lg) - 1px)"),
    ),
    "and the border's token": (
        ":root { --pad-lg: 16px; --hair: 1px; } .tag { border: var(--hair) solid; padding: var(--pad-lg); }",
        {"padding": "15px"},
        ("padding: var(--pad-lg)", "padding: calc(var(--pad-lg) - var(--hair))"),
    ),
    "a relative size stays one": (
        ":root { --font-size-3: 8px; } .tag { font-size: 0.6em; }",
        {"font-size": "8px"},
        ("0.6em", "0.5em"),
    ),
    "a part of the component is no variant": (
        "div .tag { font-size: 12px; } div .note { font-size: 14px; }",
        {"font-size": "14px"},
        ("12px", "14px"),
    ),
    "a token is no witness for itself": (
        ":root { --text-brand: #2c2c2c; --text-main: #1e1e1e; } .tag { --own: var(--text-brand); color: var(--own); }",
        {"color": "#1e1e1e"},
        ("--own: var(--text-brand)", "--own: var(--text-main)"),
    ),
    "a rule that starts with a nested one": (
        ".tag { i { top: 0; } }",
        {"letter-spacing": "1px"},
        (".tag { ", ".tag { letter-spacing: 1px; "),
    ),
    "a new line takes the themed token": (
        ":root { --border: #d9d9d9; } .dark { --border: #444; } .tag { color: #333; }",
        {"box-shadow": "inset 0 -1px 0 #d9d9d9"},
        ("#333;", "#333; box-shadow: var(--border) 0px -1px 0px 0px inset;"),
    ),
}


@pytest.mark.parametrize(("css", "values", "change"), SPARING.values(), ids=SPARING)
async def test_the_edit_spares_the_rest(renderer, tmp_path, css, values, change):
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": values}), props=False)
    assert (tmp_path / "styles.css").read_text() == css.replace(*change)


async def test_no_letter_spacing_is_fitted_to_a_size_that_stays_wrong(renderer, tmp_path):
    css = ".tag { font-size: 2vw; letter-spacing: 0.1em; }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    case = wanting(tmp_path, {"b": {"font-size": "20px", "letter-spacing": "1px"}})
    assert (await attempt(renderer, case, props=False)).files == ()


async def test_a_bullet_keeps_its_colour_in_the_other_theme(renderer, tmp_path):
    css = THEMES + "li { color: var(--text-body); }"
    write_files(tmp_path, {"index.html": page("<ul><li>One</li></ul>"), "styles.css": css})
    case = wanting(tmp_path, {"li": {"color": "#111111"}})
    async with renderer.open(case.mount, case.reference.frame, case.state) as view:
        before = await first_survey(view)
        await view.page.add_style_tag(content="li::marker { color: #757575; }")
        found = list(harms([(before, await survey_again(view, before))]))
    assert [harm.message for harm in found] == ['"One" loses its own color of ::marker in the theme .dark.']


async def test_a_width_that_a_script_follows_is_read_once_it_has(renderer, tmp_path):
    script = """<script>matchMedia("(width < 600px)").onchange = ({ matches }) =>
      requestAnimationFrame(() => (document.querySelector("b").style.paddingTop = matches ? "3px" : ""))</script>"""
    write_files(tmp_path, {"index.html": page(TAG + script), "styles.css": "@media (width < 9px) { i { top: 0 } }"})
    case = wanting(tmp_path, {"b": {"color": "#111111"}})
    async with renderer.open(case.mount, case.reference.frame, case.state) as view:
        survey = await first_survey(view)
    seen = {at.name: [each for each in looks.values() if each] for at, looks in survey.elsewhere.items()}
    assert seen == {"375px": [{"padding-top": "3px"}], "900px": [], "1440px": []}


async def test_a_value_that_loses_to_a_global_rule_is_not_repeated_inside(renderer, tmp_path):
    css = "@layer own { .lead { font-weight: 700; } } p, a { font-weight: 400; } .word { top: 0; }"
    write_files(tmp_path, {"index.html": page('<p class="lead"><i class="word">A</i></p>'), "styles.css": css})
    await attempt(renderer, wanting(tmp_path, {"i": {"font-weight": "700"}}), props=False)
    assert ".word { top: 0; }" in (tmp_path / "styles.css").read_text()


async def test_a_font_that_another_token_has_is_taken_from_that(renderer, tmp_path):
    css = ":root { --font-body: serif; --font-display: monospace; } .tag { font-family: var(--font-body); }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await attempt(renderer, wanting(tmp_path, {"b": {"font-family": "monospace"}}), props=False)
    assert "--font-body: serif" in (tmp_path / "styles.css").read_text()


async def test_a_ratio_serves_every_size_of_type(renderer, tmp_path):
    css = ".tag { font-size: 20px; line-height: 1.5; } @media (max-width: 600px) { .tag { font-size: 12px; } }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"line-height": "28px"}}), props=False)
    assert (tmp_path / "styles.css").read_text() == css.replace("1.5", "1.4")


async def test_a_repair_that_is_pruned_does_not_hold_up_the_others(renderer, tmp_path):
    css = ":root { --text-2: 20px } .tag { font-size: var(--text-2); line-height: 2; top: 0 }"
    css += " .note { font-size: 10px; line-height: 12px }"
    write_files(tmp_path, {"index.html": page(TAG + '<i class="note">A</i>'), "styles.css": css})
    values = {"b": {"font-size": "50px", "line-height": "60px"}, "i": {"font-size": "11px", "line-height": "14px"}}
    await attempt(renderer, wanting(tmp_path, values), props=False)
    assert ".note { font-size: 11px; line-height: 14px }" in (tmp_path / "styles.css").read_text()


async def test_no_text_is_aligned_while_its_box_is_wrong(renderer, tmp_path):
    css = ".tag { display: block; padding-left: 2vw; text-align: center; }"
    write_files(tmp_path, {"index.html": page(TAG), "styles.css": css})
    case = wanting(tmp_path, {"b": {"padding-left": "8px", "text-align": "left"}})
    assert (await attempt(renderer, case, props=False)).files == ()


async def test_the_other_classes_of_a_module_are_no_variants(renderer, tmp_path):
    css = """.Nav__x__link { font-size: 11px; } .Nav__x__linkActive { color: #fff; }
    .Nav__x__create { color: #eee; } .Nav__x__linkQuiet { color: #999; }"""
    write_files(tmp_path, {"index.html": page('<b class="Nav__x__link Nav__x__linkActive">A</b>'), "styles.css": css})
    async with renderer.open(wanting(tmp_path, {}).mount) as view:
        survey = await first_survey(view)
    assert [each.name for each in survey.plan.marked if each.kind == "variant"] == [".Nav__x__linkQuiet"]
