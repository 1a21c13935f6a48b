"""Every allowance that the gate makes, with its reason. Lengths are CSS pixels, and levels run from 0 to 255."""

from functools import lru_cache

from fixui.tools.base.color import Color
from fixui.tools.base.geometry import Box

# Boxes

# Figma places layers on half pixels, and a centred hairline is half a pixel from a border. A whole pixel counts.
LENGTH = 0.75
# Sizes this close were typed as the same number: layout works in 64ths of a pixel.
SAME_SIZE = 0.05
# Edges this close were meant to be one: Figma places layers on half pixels.
FLUSH = 0.5
# Less is the error of arithmetic on Figma's coordinates.
ROUNDING = 0.01
# With this little free room, every alignment puts things in about the same place.
NO_FREE_ROOM = 2.0
# A hairline on each side is in a box's size or isn't, so boxes this alike may be the same one.
TWO_HAIRLINES = 2.0
# Of one box's area: with this much in another, it lies there.
MOSTLY = 0.8
# How far the soft edge of a drawing or a snapped box reaches beyond its bounds.
FRINGE = 1.5
# Browsers round a font's ascent and descent, which moves a baseline by up to a pixel.
BASELINE = 1.0
# Figma's lines take no room, while a rule in CSS takes its own thickness.
RULE = 0.5
# Bounds of an icon's ink are estimated from its stroke, or found on a small canvas.
INK = 0.25
# With leading trim, Figma's box ends at the cap height, which a page can't tell us. In ems.
CAP_HEIGHT = 0.1
# The widest that a space at either end of Figma's text can be; browsers drop it. In ems.
SPACE = 0.35

# Type

FONT_SIZE = 0.2  # rem and em values are typed to two or three decimals
LINE_HEIGHT = 0.3  # from the stated height, or from the whole pixel that Figma rounds it to
TEXT_HEIGHT = 1.75  # of several lines together, since Figma rounds each
LETTER_SPACING = 0.06  # a hundredth of an em at 12px is twice this
# Versions of one font set the same words up to this much wider or narrower: a share, and pixels for short words.
TEXT_WIDTH_SHARE = 0.08
TEXT_WIDTH = 2.0
FAINTEST_TEXT = 0.05  # the opacity below which text only pretends to be there
# Fonts that are sold often carry a mangled name; this much likeness to the expected one will do.
FONT_NAME_LIKENESS = 0.6

# Paint

COLOR_LEVELS = 2  # rounding through hsl() or oklch(), and under nested opacity
COLOR_DISTANCE = 0.8  # delta E; in a saturated colour, rounding moves the darkest channel by many levels unseen
OPACITY = 0.015  # rounding of a hex alpha, and of nested opacities
RADIUS = 0.6  # a centred hairline adds half a pixel
STROKE_WIDTH = 0.3  # and Chromium rounds a border down to whole pixels, but not below one
STROKE_OFFSET = 0.5  # a border for a centred hairline
EFFECT_LENGTH = 0.3  # offsets, blur and spread of shadows, and blur radii

# Pixels

EDGE_REACH = 0.5  # Chromium paints boxes on whole pixels, so an edge may lie this far from Figma's
EDGE_SHARE = 0.2  # of the contrast nearby: the two antialias in their own ways
FLAT_LEVELS = 4  # dithering in gradients, on top of rounding
PROOF_LEVELS = COLOR_LEVELS  # where a value already differs, pixels need only bear it out
PROOF_SHARE = 0.02  # of the area that the value paints
SMALLEST_FAULT = 2.0  # square pixels within one window; less is a stray corner pixel
WINDOW = 8  # small enough that a fault isn't averaged away
DRAWING_LEVELS = 12  # an icon is nearly all edge, and paths are filled by different rasterisers
ICON_INK_RATIO = 1.25  # rasterisers agree on an icon's ink to a twentieth, and at worst to a fifth
CORNER_LEVELS = 64  # a fill shows through the soft edge of a stroke that is laid over it, by up to a quarter
DASH_INK = 1.4  # times as much, or as little, in a dash: their ends are soft, and may be round
DRAWING_SEARCH = 1.0  # a picture is snapped to whole pixels, and then its content again
IMAGE_LEVELS = 24  # resampling and colour management
BLUR_LEVELS = 24  # Figma's blur is not quite a Gaussian
SHADOW_SHARE = 0.3  # of a shadow's strength: Figma's is tighter, so shadows are judged by value
LEFT_OUT_LEVELS = 48  # for paints and effects that CSS has no form for, such as noise; a note names each
IMAGE_SSIM = 0.5  # the least for any window of a picture, at half size; a photo out of place scores 0.3 or less

# Text in pixels: glyphs differ in hinting, weight and baseline, so only the spread of ink is compared.

TEXT_CELL = (0.75, 0.4)  # ems
TEXT_CELL_SHARE = 0.15  # of the text's contrast
TEXT_INK_RATIO = 1.5
TEXT_INK_FLOOR = 1.0  # mean levels; a neighbour's edge may reach into the window
SOLID_TEXT = 24  # from this size in device pixels, the strokes of a regular weight reach their full colour
SOLID_TEXT_SHARE = 0.01  # of the text's window
TEXT_CORE_LEVELS = 16  # for text that a gradient or a picture paints; thin strokes never reach their full colour

# Soundness

ICON_SIZE = 64  # up to this size, any picture may stand for a drawing
LEFTOVER_STROKES = 0.8  # of a text's strokes; a busy photo in the text's colour leaves some once the text is hidden


@lru_cache(maxsize=4096)
def same_color(first: Color, second: Color) -> bool:
    if abs(first.alpha - second.alpha) > OPACITY:
        return False
    apart = max(abs(one - other) for one, other in zip(first.channels, second.channels, strict=True))
    return apart * first.alpha <= COLOR_LEVELS or first.distance(second) <= COLOR_DISTANCE


def fair_text_drift(width: float) -> float:
    return max(TEXT_WIDTH, TEXT_WIDTH_SHARE * width)


def is_icon(box: Box) -> bool:
    return max(box.width, box.height) <= ICON_SIZE
