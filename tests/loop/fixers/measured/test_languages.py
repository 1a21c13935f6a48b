"""Every style language, under a real Vite."""

from pathlib import Path

import pytest

from fixui.tools.browser.mount import ElementRef, Mount
from fixui.tools.source.files.patches import spliced
from fixui.tools.source.rewriting.text import reword
from fixui.tools.source.tracer import Tracer
from tests.support.apps import copy_app
from tests.support.marked_sources import NUMBERS, check, jsx, version
from tests.support.repairs import attempt, repair, wanting, write_files

CN = """import { clsx } from "clsx";
import { twMerge } from "tailwind-merge";
const cn = (...names) => twMerge(clsx(names));
"""
SIDEWAYS = {"padding-left": "16px", "padding-right": "16px"}


@pytest.fixture(scope="module")
async def app(renderer, tmp_path_factory):
    folder = copy_app("styles", tmp_path_factory.mktemp("styles"))
    yield folder
    await renderer.release(folder)


async def test_tailwind_classes_become_others_of_their_scale(renderer, app):
    markup = """(
    <div className="«p-3→p-4» «rounded-md→rounded-lg» «text-ink→text-ink-muted» «space-y-2→space-y-3»">
      <h2 className="«text-xl/6→text-2xl/6» «font-medium→font-semibold» «text-left→text-center»">A</h2>
      <p className="«p-1→px-4 py-1» «leading-[1.8]→leading-[1.7]» «w-[50px]→w-[51px]» md:«mt-1→-mt-2»">B</p>
      <p className="«bg-black/40→bg-black/50» «shadow-lg→shadow-card»">C</p>
    </div>
  )"""
    rules = {
        "div:has(> h2)": {"padding": "16px", "border-radius": "8px", "color": "#757575"},
        "h2": {"font-size": "24px", "font-weight": "600", "text-align": "center", "margin-bottom": "12px"},
        "h2 + p": SIDEWAYS | {"line-height": "27.2px", "width": "51px", "margin-top": "-8px"},
        "p + p": {"background-color": "rgb(0 0 0 / 0.5)", "box-shadow": "0 1px 4px rgb(0 0 0 / 0.1)"},
    }
    await check(renderer, app, {"Card.jsx": jsx(markup)}, rules)


async def test_tailwind_classes_are_added_and_removed(renderer, app):
    markup = """(
    <div className="flex« opacity-50→»">
      <b«→ className="pt-2"»>A</b>
      <i« className="tracking-wide"→»>B</i>
      <u className="w-20«→ text-ink-muted» hover:w-24">C</u>
    </div>
  )"""
    rules = {"div:has(> b)": {"opacity": "1"}, "b": {"padding-top": "8px"}, "i": {"letter-spacing": "normal"}}
    await check(renderer, app, {"Card.jsx": jsx(markup)}, rules | {"u": {"color": "#757575"}})


async def test_the_right_variant_of_cva_and_the_right_branch_of_a_template(renderer, app):
    button = (
        CN
        + """import { cva } from "class-variance-authority";
const looks = cva("px-1 «rounded-sm→rounded-lg»", {
  variants: { size: { sm: "h-8 px-3", lg: "h-10 «px-3→px-4»" } },
});
export const Button = ({ size, className }) => <button className={cn(looks({ size }), className)}>Go</button>;
"""
    )
    markup = """<p className={`flex ${open ? "«gap-1→gap-2»" : "gap-4"} «mt-1→mt-2»`}><Button size="lg" /></p>"""
    files = {"Card.jsx": jsx(markup, 'import { Button } from "./Button";\nconst open = true;'), "Button.jsx": button}
    rules = {"button": SIDEWAYS | {"border-radius": "8px"}, "p": {"column-gap": "8px", "margin-top": "8px"}}
    await check(renderer, app, files, rules)


async def test_the_theme_and_apply(renderer, app):
    theme = (
        (app / "src/theme.css").read_text().replace("#d9d9d9", "«#cfcfcf→#d9d9d9»").replace("1px 4px", "«2px→1px» 4px")
    )
    theme += "\n.panel {\n  @apply «p-2→p-4» border «text-sm→text-lg» text-ink;\n}\n"
    files = {"Card.jsx": jsx('<p className="panel border-line shadow-card">A</p>'), "src/theme.css": theme}
    values = {"padding": "16px", "font-size": "18px", "border-color": "#d9d9d9"}
    await check(renderer, app, files, {"p": values | {"box-shadow": "0 1px 4px rgb(0 0 0 / 0.1)"}})


async def test_scss_variables_maps_and_mixins(renderer, app):
    tokens = """// Don't use a font size for a padding.
$text-lg: 16px;
$space-sm: 8px;
$space-lg: 16px;
$radius: «6px→8px» !default;
$layers: ("low": 0.2, "high": «0.7→0.8»);
@mixin frame($color, $width: 1px) {
  border: $width solid $color;
  outline-offset: «1px→2px»;
}
"""
    module = """@use "sass:map";
@use "tokens" as t;

.card {
  @include t.frame(«#111→#222»);
  padding: t.$space-sm«→ t.$space-lg»;
  border-radius: t.$radius;

  &-title {
    margin: 0 0 (t.$space-sm * «2→3»); // the url(//x) is no comment
    opacity: map.get(t.$layers, "high");
  }
}
"""
    markup = '<div className={styles.card}><h2 className={styles["card-title"]}>A</h2></div>'
    files = {"Card.jsx": jsx(markup, 'import styles from "./Card.module.scss";')}
    rules = {
        "div:has(> h2)": SIDEWAYS | {"border-color": "#222222", "border-radius": "8px", "outline-offset": "2px"},
        "h2": {"margin-bottom": "24px", "opacity": "0.8"},
    }
    await check(renderer, app, files | {"Card.module.scss": module, "_tokens.scss": tokens}, rules)


async def test_a_mixin_keeps_its_parameter_beside_a_custom_property_with_the_value(renderer, app):
    module = """$color-border: «#c4c4c4→#d9d9d9»;
@mixin ring($color) { box-shadow: 0 0 0 1px $color, inset 0 0 0 1px $color; }
.card { --color-border: #d9d9d9; @include ring($color-border); }
"""
    files = {"Card.jsx": jsx("<b className={styles.card}>A</b>", 'import styles from "./Card.module.scss";')}
    rules = {"b": {"box-shadow": "0 0 0 1px #d9d9d9, inset 0 0 0 1px #d9d9d9"}}
    await check(renderer, app, files | {"Card.module.scss": module}, rules)


async def test_style_objects_and_their_constants(renderer, app):
    head = """import { space, ink } from "./tokens";
const tones = { good: { color: '«#111→#222»' }, bad: { color: '#333' } };
const box = {
  paddingTop: «space.sm→space.lg»,
  margin: `${space.sm}px «4px→6px»`,
  borderColor: ink,«
  opacity: 0.5,→»
};"""
    markup = "<p style={{ ...box, ...tones.good, fontSize: «13→14»«→, lineHeight: '20px'» }}>A</p>"
    tokens = "export const space = { sm: 8, lg: 16 };\nexport const ink = '«#404040→#444444»';\n"
    values = {"color": "#222222", "padding-top": "16px", "margin-left": "6px", "margin-right": "6px", "opacity": "1"}
    values |= {"border-color": "#444444", "font-size": "14px", "line-height": "20px"}
    await check(renderer, app, {"Card.jsx": jsx(markup, head), "tokens.js": tokens}, {"p": values})


async def test_vue(renderer, app):
    component = """<script setup>
const on = 1 < 2;
</script>

<template>
  <p class="note «pt-1→pt-2»" :class="{ '«pb-1→pb-3»': on }" :style="{ opacity: «0.4→0.5» }">{{ 1 < 2 }}</p>
</template>

<style scoped lang="scss">
$size: «13px→14px»;
.note {
  font-size: $size;
  margin: «1px→2px»;
}
</style>
"""
    values = {"padding-top": "8px", "padding-bottom": "12px", "opacity": "0.5", "font-size": "14px", "margin": "2px"}
    await check(renderer, app, {"Card.vue": component}, {"p": values})


async def test_svelte(renderer, app):
    component = """<script>
  let on = $state(true);
</script>

<p onclick={() => (on = 1 > 2)} class="note «pt-1→pt-2» {on ? '«pb-1→pb-3»' : ''}" style="opacity: «0.4→0.5»">A</p>

<style>
  .note {
    margin: «1px→2px»;
    font-size: «13px→14px»;
  }
</style>
"""
    values = {"padding-top": "8px", "padding-bottom": "12px", "opacity": "0.5", "font-size": "14px", "margin": "2px"}
    await check(renderer, app, {"Card.svelte": component}, {"p": values})


async def test_tailwind_3(renderer, tmp_path):
    app = copy_app("tailwind3", tmp_path)
    markup = """(
    <p className="«px-3→px-4» «bg-line→bg-mint» «leading-heading→leading-body» «w-10→w-[41px]» flex «gap-1→gap-2»">A</p>
  )"""
    values = SIDEWAYS | {"background-color": "#cff7d3", "line-height": "22.4px", "width": "41px", "row-gap": "8px"}
    await check(renderer, app, {"Card.tsx": jsx(markup)}, {"p": values})
    await renderer.release(app)


async def test_a_shared_component_is_overridden_where_it_is_used(renderer, app):
    button = (
        CN + 'export const Button = ({ className }) => <button className={cn("flex p-2", className)}>Go</button>;\n'
    )
    imported = 'import { Button } from "../Button";'
    write_files(app, {"src/Button.jsx": button, "src/bar/Bar.jsx": jsx("<nav><Button /></nav>", imported)})
    neighbour = wanting(app, {"button": {"padding": "8px"}}, "src/bar/Bar.jsx")
    files = {"Card.jsx": jsx('<p><Button«→ className="p-3"» /></p>', imported), "src/Button.jsx": button}
    await check(renderer, app, files, {"button": {"padding": "12px"}}, watched=(neighbour,))


async def test_a_value_for_one_width_gets_a_variant(renderer, app):
    write_files(app, {"src/Wide.jsx": jsx('<p className="flex p-2">A</p>')})
    cases = (wanting(app, {"p": {"padding": f"{n}px"}}, "src/Wide.jsx", width) for n, width in ((8, 375), (24, 1280)))
    await repair(renderer, *cases)
    assert (app / "src/Wide.jsx").read_text() == jsx('<p className="flex p-2 md:p-6">A</p>')


@pytest.mark.parametrize(
    ("source", "shown", "wanted"),
    [
        (jsx("<p>«Fish &amp; chip→Fish &amp; chips» {1}</p>"), "Fish & chip 1", "Fish & chips 1"),
        (jsx("<p>{label}</p>", "const label = '«Its→It\\'s» here';"), "Its here", "It's here"),
        (jsx("<p>«a→&#123;b&#125;»</p>"), "a", "{b}"),
        # The text is computed, so there is no place where the design's sample could go.
        (jsx("<p>{String(6 * 7)}</p>"), "42", "50"),
    ],
)
async def test_text_is_corrected_where_it_is_typed(renderer, app, source, shown, wanted):
    name, before = f"src/Text{next(NUMBERS)}.jsx", version(source, 1)
    write_files(app, {name: before})
    async with renderer.open(Mount(app, Path(name))) as view:
        tracer = Tracer(view)
        element = await tracer.inspector.styled(ElementRef(await view.page.evaluate("__fixui.pathOf(__fixui.root)")))
        patches = await reword(tracer, element, shown, wanted)
    changes = [(edit.start, edit.end, edit.text) for patch in patches[:1] for edit in patch.edits]
    assert spliced(before, changes) == version(source, 2)


async def test_the_wrong_variant_is_swapped_and_a_look_alike_string_is_left_alone(renderer, app):
    button = """import { cva } from "class-variance-authority";
const unused = { flat: "opacity-40" };
const looks = cva("flex", {
  variants: { size: { sm: "h-8 p-2", md: "h-10 p-3" }, dim: { true: "«opacity-40→opacity-50»" } },
});
export const Button = ({ size }) => <button className={looks({ size, dim: true })}>Go</button>;
"""
    files = {"Card.jsx": jsx('<p><Button size="«sm→md»" /></p>', 'import { Button } from "./Button";')}
    await check(
        renderer,
        app,
        files | {"Button.jsx": button},
        {"button": {"padding": "12px", "height": "40px", "opacity": "0.5"}},
    )


async def test_a_theme_that_stands_on_custom_properties(renderer, app):
    theme = (app / "src/theme.css").read_text()
    theme += """
:root {
  --corner: «0.5rem→0.625rem»;
  --primary: «oklch(0.3 0 0)→oklch(0.205 0 0)»;
}

@theme inline {
  --color-primary: var(--primary);
  --radius-box: calc(var(--corner) - 2px);
}
"""
    files = {"Card.jsx": jsx('<p className="rounded-box bg-primary">A</p>'), "src/theme.css": theme}
    await check(renderer, app, files, {"p": {"border-radius": "8px", "background-color": "#171717"}})


async def test_tailwind_keeps_to_pixels_where_they_stood_and_no_usual_step_fits(renderer, app):
    classes = "«pt-[80px]→pt-[50px]» «pl-[15px]→pl-5» «pr-16→pr-12.5» «rounded-b-[20px]→rounded-b-[15px]»"
    markup = f'<p className="{classes}">A</p>'
    values = {"padding-top": "50px", "padding-left": "20px", "padding-right": "50px", "border-radius": "0 0 15px 15px"}
    await check(renderer, app, {"Card.jsx": jsx(markup)}, {"p": values})


@pytest.mark.parametrize(("given", "is_edited"), [("", False), ("mt-2", False), ("rounded-tl-sm", True)])
async def test_a_caller_makes_up_for_an_omission_only_if_it_sets_the_like(renderer, app, given, is_edited):
    button = "export const Button = ({ className }) => <b className={['p-2', className].join(' ')}>A</b>;"
    markup = f'<div><Button className="{given}" /></div>' if given else "<div><Button /></div>"
    folder = f"src/case{next(NUMBERS)}"
    files = {"Card.jsx": jsx(markup, 'import { Button } from "./Button";'), "Button.jsx": button}
    write_files(app, {f"{folder}/{name}": text for name, text in files.items()})
    case = wanting(app, {"b": {"border-bottom-right-radius": "4px"}}, f"{folder}/Card.jsx")
    edits = await attempt(renderer, case, protected=[f"{folder}/Button.jsx"])
    assert (len(edits.files), len(edits.suggestions)) == (is_edited, not is_edited)


async def test_an_arbitrary_size_keeps_the_line_height_that_its_step_gave(renderer, app):
    markup = '<h3 className="«text-3xl→text-[32px]/9»">A</h3>'
    await check(renderer, app, {"Card.jsx": jsx(markup)}, {"h3": {"font-size": "32px", "line-height": "36px"}})


async def test_no_utility_or_inline_style_goes_into_a_component_that_is_styled_by_a_module(renderer, app):
    markup = "<p className={styles.row}><b className={styles.tag}><span>A</span></b><i style={{ top: 0 }} /></p>"
    files = {
        "Card.jsx": jsx(markup, 'import styles from "./Card.module.css";'),
        "Card.module.css": ".row { margin: 0; } .tag { font-size: 12px;«→ letter-spacing: 1px;» }",
    }
    await check(renderer, app, files, {"span": {"letter-spacing": "1px"}})


async def test_a_token_is_not_given_up_one_side_at_a_time(renderer, app):
    write_files(app, {"src/sides/Card.jsx": jsx('<p className="border border-ink">A</p>')})
    edits = await attempt(renderer, wanting(app, {"p": {"border-top-color": "#ff00ff"}}, "src/sides/Card.jsx"))
    assert edits.files == ()
    assert "gives up a token" in edits.suggestions[0].risk


async def test_a_line_height_or_tracking_in_pixels_goes_with_the_size_that_it_is_for(renderer, app):
    markup = """<div><h2 className="text-2xl tracking-[-0.8px] md:text-[32px]«→ md:tracking-[-1.5px]»">A</h2>
    <h3 className="text-2xl md:text-[32px]«→ md:leading-9»">B</h3>
    <p className="text-base md:text-lg«→ md:tracking-[-0.5px]»">C</p></div>"""
    rules = {"h2": {"letter-spacing": "-1.5px"}, "h3": {"line-height": "36px"}, "p": {"letter-spacing": "-0.5px"}}
    await check(renderer, app, {"Card.jsx": jsx(markup)}, rules)


async def test_a_step_keeps_the_line_height_that_was_right(renderer, app):
    markup = '<h3 className="«text-base→text-lg/6»">A</h3>'
    await check(renderer, app, {"Card.jsx": jsx(markup)}, {"h3": {"font-size": "18px", "line-height": "24px"}})
