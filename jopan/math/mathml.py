"""KaTeX's MathML, which says what a formula means, as trees.js serialises it."""

import msgspec

SCRIPTS = {
    "msub": "_",
    "munder": "_",
    "msup": "^",
    "mover": "^",
    "msubsup": "_^",
    "munderover": "_^",
}
LEAVES = ("mi", "mn", "mo", "mtext")
UNSEEN = ("annotation", "mphantom")
FUNCTION_APPLICATION = "\u2061"

# The combining form of each accent. Narrow and wide accents of one shape are the same.
_ABOVE = dict(
    zip(
        "^ˆ~˜ˉ‾˙¨ˇ˘ˊˋ˚\u20d7→←",
        "\u0302\u0302\u0303\u0303\u0304\u0304\u0307\u0308\u030c\u0306\u0301\u0300\u030a"
        "\u20d7\u20d7\u20d6",
    )
)
_BELOW = {"‾": "\u0332", "~": "\u0330", "¸": "\u0327"}


class MathNode(msgspec.Struct, array_like=True):
    tag: str
    attributes: dict[str, object]
    content: list["MathNode | str"]

    @property
    def children(self) -> list["MathNode"]:
        return [child for child in self.content if type(child) is MathNode]

    @property
    def text(self) -> str:
        return "".join([part if isinstance(part, str) else part.text for part in self.content])

    @property
    def is_leaf(self) -> bool:
        """Say whether this is one symbol or word. KaTeX also wraps whole groups in leaf tags."""
        return self.tag in LEAVES and MathNode not in map(type, self.content)

    @property
    def accent(self) -> str:
        """Return the combining character, if this puts an accent on its first child."""
        if self.tag == "mover" and self.attributes.get("accent"):
            return _ABOVE.get(self.children[1].text, "")
        if self.tag == "munder" and self.attributes.get("accentunder"):
            return _BELOW.get(self.children[1].text, "")
        return ""


def mathml_in(html: str) -> MathNode:
    """Take the MathML from a formula for the screen, which spares a second run of KaTeX."""
    from xml.etree import ElementTree

    def convert(element: ElementTree.Element) -> MathNode:
        content: list[MathNode | str] = [element.text] if element.text else []
        content += map(convert, element)
        return MathNode(element.tag, {**element.attrib}, content)

    # Without the opening tag's namespace, which would prefix every name.
    inside = html.partition("</math>")[0].partition("<math")[2].partition(">")[2]
    try:
        return convert(ElementTree.fromstring(f"<math>{inside}</math>"))
    except ElementTree.ParseError:  # A control character, which XML cannot hold.
        return MathNode("math", {}, [])
