"""The parsers keep exact offsets on any input, and never raise."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fixui.tools.base.sourcemaps import Mapped, SourceMap
from fixui.tools.css.pieces import tokenize, words
from fixui.tools.css.syntax import parse
from fixui.tools.source.files.source_files import SourceFile
from fixui.tools.source.tailwind.choosing import Chooser
from fixui.tools.source.tailwind.habits import Habits
from fixui.tools.source.tailwind.theme import Theme
from fixui.tools.source.tailwind.utilities import UTILITIES, ClassName
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import TargetValue

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def soup(*scraps):
    return st.lists(st.sampled_from([*scraps, *"{}()[]\"'`;:, \n", "é", "🎨"]), max_size=30).map("".join)


CSS = soup("a", "1px", "$x", "#", "@include", "/*", "*/", "//", "url(", "calc(", "!important", "\r\n", "\\", "-", ".")
MARKUP = soup(
    "<p", "</p>", ">", "/>", " class=", "<style>", "</style>", "<script>", "</script>", "const a = ", "${", "x"
)


@seeded
@given(CSS)
def test_pieces_are_slices_of_the_text(text):
    for piece in [*(inner for outer in tokenize(text) for inner in outer.walk()), *words(text)]:
        assert text[piece.start : piece.end] == piece.text


@seeded
@given(CSS)
def test_values_are_where_statements_say(text):
    for statement in (each for block in parse(text).walk() for each in block.statements):
        assert text[statement.value_start :].startswith(statement.value)


@seeded
@given(MARKUP, st.sampled_from([".html", ".vue", ".svelte", ".tsx", ".ts"]))
def test_tags_are_where_outlines_say(text, suffix):
    file = SourceFile(Path("a").with_suffix(suffix), text)
    assert all(tag.name in tag.opening.of(text) for tag in file.outline.tags)
    assert all(block.start <= block.body_end for block in file.blocks)


@seeded
@given(soup("p-4", "-", "!", "/", "hover", "tw-"))
def test_any_class_name_is_written_back_as_it_was(name):
    assert str(ClassName.read(name, "tw-")) == name


@pytest.mark.parametrize(
    ("value", "components"),
    [
        ("$a ($a + 2) -$b t.$c * 2", ["$a", "($a + 2)", "-$b", "t.$c * 2"]),
        ("12px/1.5 'A B',serif", ["12px", "/", "1.5", "'A B'", ",", "serif"]),
        ("var(--a)var(--b) map.get($m, k) #{$n}px", ["var(--a)", "var(--b)", "map.get($m, k)", "#{$n}px"]),
    ],
)
def test_components_of_a_value(value, components):
    assert [piece.text for piece in words(value)] == components


def test_nested_selectors_are_resolved():
    sheet = parse(".a, .b { // it's {\n &-c { @media print { top: 0 } } i { } }", scss=True)
    assert [block.selector for block in sheet.walk()] == ["", ".a, .b", ".a-c, .b-c", ".a-c, .b-c", ".a i, .b i"]


def test_a_source_map_in_sections():
    inner = {"sources": ["a.css", "b.css"], "mappings": "AAAA,gBCEG;ADDH"}
    found = SourceMap.parse({"sections": [{"offset": {"line": 2, "column": 4}, "map": inner}]})
    assert [found.origin(2, 3), found.origin(2, 25), found.origin(3, 0)] == [
        None,
        Mapped("b.css", 2, 3),
        Mapped("a.css", 1, 0),
    ]


def test_an_underscore_in_an_arbitrary_value_stays_one():
    _, name = Chooser(Theme(4)).best("font-family", TargetValue("font-family", '"Brand_Sans Two"'))
    assert name == r"font-['Brand\_Sans_Two']"


def test_a_scripts_imports_are_those_of_its_code_and_not_of_its_comments_or_text():
    code = """import "./a.css?inline"; // import "./old.css"
    export * from "#lib/b";
    const c = require("./c"), d = import("./d");
    export default () => <p>A letter from "./home"<link href="/e.css" /></p>;"""
    assert SourceFile(Path("a.jsx"), code).named_files == ["./a.css", "#lib/b", "./c", "./d", "/e.css"]


def test_a_step_of_tailwinds_scale_is_a_literal_where_a_variable_stood():
    chooser = Chooser(Theme(4, variables={"--spacing": "4px"}))
    padding = next(each for each in UTILITIES if each.prefix == "p")
    target = TargetValue("padding-top", "12px")
    assert chooser.choices(padding, target, "2")[0] == (pytest.approx(0.3), "p-3")
    assert {cost for cost, _ in chooser.choices(padding, target, "(--space-2)")} == {costs.TOKEN_DROPPED}


@pytest.mark.parametrize(
    ("written", "prefix", "value", "old", "chosen"),
    [
        ("", "leading", "24px", None, "leading-6"),
        ("leading-[36px] lg:leading-[27px] leading-[20px] leading-5", "leading", "24px", None, "leading-[24px]"),
        ("leading-[36px] leading-[27px] leading-[20px] leading-6", "leading", "24px", "[20px]", "leading-6"),
        ("leading-[36px] leading-[27px] leading-[20px]", "leading", "24px", "5", "leading-6"),
        ("leading-[1.2] leading-[1.3] leading-[1.1]", "leading", "24px", None, "leading-6"),
        ("p-[13px] gap-[30px] mt-[18px]", "gap", "0px", None, "gap-0"),
        ("p-4 p-2 p-6 p-8 mt-[50px] -mb-[18px] pl-[13px]", "gap", "30px", "6", "gap-[30px]"),
        ("p-4 p-2 p-6 p-8 mt-[50px] -mb-[18px] pl-[13px]", "gap", "20px", None, "gap-5"),
        ("p-12.5 mt-4.5 mb-25 mt-[1px] mb-[3px] pl-[13px]", "gap", "30px", "6", "gap-7.5"),
        ("text-[#fff] text-[#000] text-[#111] w-[3px] w-[5px] w-[7px]", "gap", "30px", "6", "gap-7.5"),
        ("pt-[1.2rem] pb-[2.1rem] gap-[0.3rem]", "gap", "30px", None, "gap-[1.875rem]"),
    ],
)
def test_a_length_is_spelled_as_the_projects_other_classes_are(written, prefix, value, old, chosen):
    theme = Theme(4, variables={"--spacing": "4px"})
    chooser = Chooser(theme, habits=Habits(theme, [f'<p className="{written}" />']))
    utility = next(each for each in UTILITIES if each.prefix == prefix)
    assert chooser.choices(utility, TargetValue(utility.sets[0], value), old)[0][1] == chosen
