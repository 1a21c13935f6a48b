"""What a page paints, as values: boxes, styles, words, pictures and the fonts really used."""

from fixui.tools.browser.capture.model import Art, Capture, Element, Face, TextNode, Word
from fixui.tools.browser.capture.read import capture
from fixui.tools.browser.capture.script import call

__all__ = ["Art", "Capture", "Element", "Face", "TextNode", "Word", "call", "capture"]
