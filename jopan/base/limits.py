"""Limits on input, each well above real use. docs/configuration.md lists them."""

TEXT_BYTES = 5_000_000  # A chapter with what it includes, or book.yaml.
NOTEBOOK_BYTES = 100_000_000  # With its outputs.
BIBLIOGRAPHY_BYTES = 100_000_000
SCRIPT_BYTES = 10_000_000
INCLUDES = 200  # In one chapter.
INCLUDE_DEPTH = 10
IMAGE_BYTES = 50_000_000
FONT_BYTES = 200_000_000
IMAGE_PIXELS = 50_000_000
IMAGE_DEPTH = 3  # Images that an SVG refers to, one inside another.
PUBLISHED_CELLS = 5_000  # In one array or DataFrame that the text quotes.
PUBLISHED_DEPTH = 5
LAB_OUTPUT_CHARS = 100_000
SMALLEST_FIGURE_TEXT = 7  # pt
FORMULA_CHARS = 20_000
