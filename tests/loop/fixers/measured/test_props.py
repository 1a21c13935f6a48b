"""Wrong, forgotten and superfluous props, under a real Vite."""

import itertools
import re

import pytest

from fixui.loop.jobs.job import Job
from fixui.loop.verify import judge_job
from tests.support.apps import copy_app
from tests.support.repairs import blame, repair_uses, wanting, write_files

NUMBERS = itertools.count()
RED, GREY = "#cc0000", "#666666"
CSS = f"""
.btn {{ display: inline-block; padding: 8px; border: 0; color: #111111 }}
.btn-ghost {{ color: {GREY} }}
.btn-danger {{ color: {RED} }}
.btn-lg {{ padding: 16px }}
.btn-round {{ border-radius: 20px }}
.btn:disabled {{ opacity: 0.5 }}
"""
REACT_BUTTON = """import "./button.css";
export function Button({ variant = "solid", size, round, ...props }) {
  const classes = ["btn", `btn-${variant}`, size && `btn-${size}`, round && "btn-round"];
  return <button className={classes.filter(Boolean).join(" ")} {...props} />;
}
"""
VUE_BUTTON = """<script setup lang="ts">
import "./button.css";
type Variant = "solid" | "ghost" | "danger";
withDefaults(defineProps<{ variant?: Variant; boxSize?: "md" | "lg"; round?: boolean }>(), { variant: "solid" });
</script>
<template>
  <button :class="['btn', `btn-${variant}`, `btn-${boxSize}`, { 'btn-round': round }]"><slot /></button>
</template>
"""
SVELTE_BUTTON = """<script>
  import "./button.css";
  let { variant = "solid", size = "md", round = false, children, ...rest } = $props();
</script>
<button class="btn btn-{variant} btn-{size}" class:btn-round={round} {...rest}>{@render children()}</button>
"""
FOUR_BUTTONS = {
    "#a": {"color": RED},
    "#b": {"padding": "16px"},
    "#c": {"color": "#111111"},
    "#d": {"border-radius": "20px"},
}


@pytest.fixture(scope="module")
async def app(renderer, tmp_path_factory):
    folder = copy_app("styles", tmp_path_factory.mktemp("props"))
    yield folder
    await renderer.release(folder)


def card(markup, head='import { Button } from "./Button";', parameters=""):
    return f"{head}\nexport default function Card({parameters}) {{\n  return {markup};\n}}\n"


def version(text, side):
    """«wrong→right» marks each mistake in a source."""
    return re.sub(r"«(.*?)→(.*?)»", lambda mistake: mistake[side], text, flags=re.S)


def planted(app, files):
    """The first file is the component."""
    folder = f"src/case{next(NUMBERS)}"
    paths = {f"{folder}/{name}": text for name, text in ({"button.css": CSS} | files).items()}
    write_files(app, {path: version(text, 1) for path, text in paths.items()})
    return paths, f"{folder}/{next(iter(files))}"


async def check(renderer, app, files, rules, **mount):
    paths, target = planted(app, files)
    repairs = await repair_uses(renderer, wanting(app, rules, target, **mount))
    assert {path: (app / path).read_text() for path in paths} == {path: version(t, 2) for path, t in paths.items()}
    return repairs


async def test_react_props_from_a_family_of_classes(renderer, app):
    markup = """(
    <div>
      <Button id="a" variant="«ghost→danger»">A</Button>
      <Button id="b"«→ size="lg"» onClick={() => {}}>B</Button>
      <Button id="c"« variant="ghost"→»>C</Button>
      <Button
        id="d"«→
        round»
      >D</Button>
    </div>
  )"""
    repairs = await check(renderer, app, {"Card.jsx": card(markup), "Button.jsx": REACT_BUTTON}, FOUR_BUTTONS)
    change = next(each for each in repairs.changes if each.summary == "variant of Button: ghost to danger")
    assert change.source.endswith("Card.jsx:5")
    assert [line[0] for line in change.diff.splitlines()[2:] if line[0] in "+-"] == ["-", "+"]
    assert not change.reach


async def test_vue_props(renderer, app):
    source = """<script setup>
import MyButton from "./MyButton.vue";
</script>
<template>
  <div>
    <MyButton id="a" variant="«ghost→danger»">A</MyButton>
    <my-button id="b"«→ box-size="lg"» @click="() => {}">B</my-button>
    <MyButton id="c"« :variant="'ghost'"→»>C</MyButton>
    <MyButton id="d"«→ round»>D</MyButton>
  </div>
</template>
"""
    await check(renderer, app, {"Card.vue": source, "MyButton.vue": VUE_BUTTON}, FOUR_BUTTONS)


async def test_svelte_props(renderer, app):
    source = """<script>
  import Button from "./Button.svelte";
</script>
<div>
  <Button id="a" variant="«ghost→danger»">A</Button>
  <Button id="b"«→ size="lg"»>B</Button>
  <Button id="c"« variant={"ghost"}→»>C</Button>
  <Button id="d"«→ round»>D</Button>
</div>
"""
    await check(renderer, app, {"Card.svelte": source, "Button.svelte": SVELTE_BUTTON}, FOUR_BUTTONS)


async def test_props_however_they_become_styles(renderer, app):
    parts = f"""import {{ cva }} from "class-variance-authority";
import {{ memo }} from "react";
import styled from "styled-components";
import styles from "./parts.module.css";
import "./button.css";
const look = cva("btn", {{ variants: {{ intent: {{ quiet: "btn-ghost", loud: "btn-danger" }} }} }});
const sizes = {{ small: {{ font: 12 }}, large: {{ font: 24 }} }};
export const Chip = memo(({{ intent }}) => <b className={{look({{ intent }})}}>A</b>);
export const Price = ({{ size }}) => <i style={{{{ fontSize: sizes[size].font }}}}>B</i>;
export const Note = ({{ tone = "calm" }}) => <u className={{styles[tone]}}>C</u>;
export const Dot = ({{ shape }}) => <s className={{styles.dot}} data-shape={{shape}}>D</s>;
export const Rule = styled.em`color: ${{(props) => (props.$kind === "alert" ? "{RED}" : "{GREY}")}};`;
export const Row = ({{ spacing = 1, children }}) =>
  <p style={{{{ display: "flex", gap: spacing * 4 }}}}>{{children}}</p>;
"""
    module = f".calm {{ color: {GREY} }} .urgent {{ color: {RED} }} .dot[data-shape=round] {{ border-radius: 9px }}"
    markup = """(
    <Row spacing={«2→7»}>
      <Chip intent="«quiet→loud»" />
      <Price size="«small→large»" />
      <Note«→ tone="urgent"» />
      <Dot«→ shape="round"» />
      <Rule«→ $kind="alert"»>E</Rule>
    </Row>
  )"""
    head = 'import { Chip, Dot, Note, Price, Row, Rule } from "./parts";'
    rules = {
        "p": {"column-gap": "28px"},
        "b, u, em": {"color": RED},
        "i": {"font-size": "24px"},
        "s": {"border-radius": "9px"},
    }
    await check(renderer, app, {"Card.jsx": card(markup, head), "parts.jsx": parts, "parts.module.css": module}, rules)


async def test_the_call_site_is_where_the_value_is_written(renderer, app):
    action = """import { Button } from "./Button";
export const Action = ({ look = "solid", ...props }) => <Button variant={look} {...props} />;
export const Pair = () => <Button id="inner" variant="«ghost→danger»">E</Button>;
"""
    markup = """(
    <div>
      <Action id="a" look="«ghost→danger»">A</Action>
      <Action id="b"«→ size="lg"»>B</Action>
      {[1, 2, 3].map((n) => <Action key={n} name="n" look={n > 1 ? "«ghost→danger»" : "solid"}>C</Action>)}
      <Pair />
      <Action look="ghost">D</Action>
    </div>
  )"""
    files = {
        "Card.jsx": card(markup, 'import { Action, Pair } from "./Action";'),
        "Action.jsx": action,
        "Button.jsx": REACT_BUTTON,
        "Other.jsx": card("<Pair />", 'import { Pair } from "./Action";'),
    }
    rules = {"#a, #inner, [name] + [name]": {"color": RED}, "#b": {"padding": "16px"}}
    repairs = await check(renderer, app, files, rules)
    reach = sorted(phrase for each in repairs.changes for phrase in each.reach)
    assert re.fullmatch(r"`Pair` in \S+Other.jsx", reach[0])
    assert reach[1:] == ["all 2 that this tag makes"]


async def test_no_other_prop_covers_for_a_variant_that_is_wrong_wherever_it_is_used(renderer, app):
    action = """import { Button } from "./Button";
export const Action = ({ look = "solid", ...props }) => <Button variant={look} {...props} />;"""
    markup = '<div><Action name="n" look="ghost">A</Action><Action name="n" look="ghost">B</Action></div>'
    files = {"Card.jsx": card(markup, 'import { Action } from "./Action";'), "Action.jsx": action}
    repairs = await check(renderer, app, files | {"Button.jsx": REACT_BUTTON}, {"[name]": {"color": RED}})
    assert not repairs.changes


async def test_a_prop_that_adds_a_finding_or_changes_content_is_not_taken(renderer, app):
    badge = f"""export const Badge = ({{ kind = "new" }}) =>
  kind === "sale" ? <b style={{{{ color: "{RED}" }}}}>Sale</b> : <b>New</b>;"""
    files = {
        "Card.jsx": card("<p><Badge /><Button>A</Button></p>", 'import { Badge, Button } from "./Button";'),
        "Button.jsx": REACT_BUTTON + badge,
        "button.css": CSS + ".btn-danger { padding: 2px }",
    }
    _, target = planted(app, files)
    findings = await blame(
        renderer, wanting(app, {"b": {"color": RED}, ".btn": {"color": RED, "padding": "8px"}}, target)
    )
    assert {each.cause for each in findings} == {None}


async def test_a_trial_that_throws_leaves_the_page_whole(renderer, app):
    price = """const sizes = { small: { font: 12 }, large: { font: 24 } };
export const Price = ({ size }) => <i style={{ fontSize: sizes[size].font }}>B</i>;"""
    files = {"Card.jsx": card('<p><Price size="small" /></p>', 'import { Price } from "./Price";'), "Price.jsx": price}
    _, target = planted(app, files)
    (finding,) = await blame(renderer, wanting(app, {"i": {"font-size": "20px"}}, target))
    assert finding.cause is None
    assert finding.source.endswith("Price.jsx:1")


async def test_findings_get_their_source_though_the_page_does_not_survive_a_trial(renderer, app):
    price = """let isBroken = false;
export function Price({ loud }) {
  if ((isBroken ||= loud === true)) throw new Error("for good");
  return <i style={{ fontSize: 12 }}>B</i>;
}"""
    head = 'import { Price } from "./Price";'
    _, target = planted(app, {"Card.jsx": card("<p><Price loud={false} /></p>", head), "Price.jsx": price})
    case = wanting(app, {"i": {"font-size": "20px"}}, target)
    verdict = (await judge_job(renderer, Job("card", case.mount.target, (case,)))).cases[case.name]
    assert any("could not be tried" in note.message for note in verdict.notes)
    assert [each.source.rpartition("/")[2] for each in verdict.findings] == ["Price.jsx:4"]


@pytest.mark.parametrize(
    ("name", "source"), [("Button.jsx", REACT_BUTTON), ("Button.vue", VUE_BUTTON), ("Button.svelte", SVELTE_BUTTON)]
)
async def test_the_props_that_it_is_mounted_with_are_the_mount(renderer, app, name, source):
    _, target = planted(app, {name: source})
    case = wanting(app, {".btn": {"color": RED}}, target, props={"variant": "ghost", "children": "A"})
    (finding,) = await blame(renderer, case)
    assert finding.cause == "mount"
    assert finding.message.endswith('Mount it with the props {"variant": "danger"}.')


async def test_a_state_is_the_mount(renderer, app):
    markup = """(
    <div>
      <Button disabled={soldOut}>A</Button>
      {["a", "b", "c"].map((id) => <a key={id} id={id} className={id === page ? "btn-danger" : "btn-ghost"}>{id}</a>)}
    </div>
  )"""
    files = {"Card.jsx": card(markup, parameters='{ soldOut = true, page = "c" }'), "Button.jsx": REACT_BUTTON}
    rules = {".btn": {"opacity": "1"}, "#a": {"color": RED}, "#b, #c": {"color": GREY}}
    paths, target = planted(app, files)
    findings = await blame(renderer, wanting(app, rules, target))
    assert {each.cause for each in findings} == {"mount"}
    assert {each.source.rpartition(":")[2] for each in findings} == {"5", "6"}
    assert not (await repair_uses(renderer, wanting(app, rules, target))).changes
    assert {path: (app / path).read_text() for path in paths} == paths


async def test_two_props_that_decide_one_colour(renderer, app):
    tag = f"""const colours = {{
  brand: {{ solid: "#000001", soft: "#0000ff" }},
  danger: {{ solid: "#00ff00", soft: "{RED}" }},
}};
const fills = {{ solid: "solid", soft: "soft" }};
export const Tag = ({{ scheme = "brand", fill = "solid" }}) =>
  <b style={{{{ color: colours[scheme][fills[fill]] }}}}>A</b>;
"""
    markup = '<p><Tag«→ fill="soft" scheme="danger"» /></p>'
    files = {"Card.jsx": card(markup, 'import { Tag } from "./Tag";'), "Tag.jsx": tag}
    await check(renderer, app, files, {"b": {"color": RED}})


async def test_one_entry_of_a_prop_that_has_a_value_for_each_width(renderer, app):
    row = """export const Row = ({ spacing, children }) =>
  <p style={{ display: "flex", gap: 4 * (innerWidth < 600 ? spacing.xs : spacing.md) }}>{children}</p>;"""
    markup = "<Row spacing={{ xs: 2, md: «2→4» }}>A</Row>"
    files = {"Card.jsx": card(markup, 'import { Row } from "./Row";'), "Row.jsx": row}
    await check(renderer, app, files, {"p": {"column-gap": "16px"}})


async def test_a_modifier_of_one_variant_is_not_given_to_all(renderer, app):
    markup = '<div className={loud ? "box--loud" : "box--flat"}><b id="a" className="box__tag">A</b></div>'
    files = {
        "Card.jsx": card(markup, 'import "./button.css";', "{ loud }"),
        "button.css": f".box__tag {{ color: {GREY} }} .box__tag--flat {{ color: {RED} }}",
    }
    repairs = await check(renderer, app, files, {"#a": {"color": RED}})
    assert "chosen by a condition" in repairs.suggestions[0].risk


@pytest.mark.slow
async def test_props_under_the_react_compiler(renderer, tmp_path):
    folder = copy_app("compiler", tmp_path)
    markup = '(\n    <div>\n      <Button id="a" variant="«ghost→danger»">A</Button>\n    </div>\n  )'
    await check(renderer, folder, {"Card.jsx": card(markup), "Button.jsx": REACT_BUTTON}, {"#a": {"color": RED}})
    await renderer.release(folder)
