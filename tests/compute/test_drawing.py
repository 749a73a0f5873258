import pypdfium2
import pytest

from jopan.build import opened

FIGURE = "![](../figures/a.py)"


def test_hangul_inside_math_is_drawn(read):
    label = r"$x_{평균} + \text{오차} + \mathbf{벡터} + 分散$ 標準"
    script = f"def draw(fig, result): fig.text(0.1, 0.5, r'{label}')"
    read(f"# 장\n\n{FIGURE}", files={"figures/a.py": script})  # No glyph is reported missing.
    with opened(read.root, services=read.services) as project:
        project.build_pdf()
    pages = pypdfium2.PdfDocument(read.root / "out/book.pdf")
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    assert set("평균오차벡터分散標準") <= set(text)


@pytest.mark.parametrize(
    ("call", "rasterized"),
    [
        ("scatter(x, y, s=2)", True),
        ("plot(x, y, '.')", True),
        ("plot(x.cumsum(), y.cumsum())", True),
        ("pcolormesh(x.reshape(400, 500))", True),
        ("pcolormesh(np.eye(3), shading='gouraud')", True),
        ("tripcolor(x[:9], y[:9], x[:9], shading='gouraud')", True),
        ("plot(np.sin(np.linspace(0, 9, x.size)))", False),
        ("scatter(x[:900], y[:900])", False),
    ],
)
def test_a_dense_plot_stays_small_and_keeps_its_text(read, call, rasterized):
    script = f"""
        import numpy as np
        def draw(fig, result):
            x, y = np.random.normal(size=(2, 200_000))
            ax = fig.subplots()
            ax.{call}
            ax.set_xlabel("입력")
    """
    (picture,) = read(FIGURE, files={"figures/a.py": script}).book.pictures.values()
    assert max(len(picture.pdf), len(picture.data)) < 1_200_000
    assert (b"<image" in picture.data) == rasterized
    assert b"IBMPlexSansKR" in picture.data  # The labels are still glyphs.


@pytest.mark.parametrize(
    "line",
    [
        r"ax.set_xlabel(r'입력 $\bogus$')",
        r"ax.plot([1], label=rf'$\bogus={1 + 1}$')",
        r"ax.set_title('첫 줄\n' + r'$\bogus_{%d}$' % 3)",
        r"ax.set_xticks([0, 1], ['$x$', r'$\bogus$'])",
    ],
)
def test_a_bad_label_is_reported_at_its_line(read, line):
    script = f"""def draw(fig, result):
        ax = fig.subplots()
        ax.plot([1], label="$x$")
        {line}
        ax.legend()
    """
    fault = read.fault(FIGURE, files={"figures/a.py": script})
    assert fault.startswith('figures/a.py:4: error: cannot draw the label "')
    assert r"Unknown symbol: \bogus" in fault and "at char" not in fault


def test_a_bad_label_in_a_lab_is_reported_at_its_line(read):
    lab = "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.title('$x^$')\nplt.plot([1]);"
    fault = read.fault(f"```{{python}}\n{lab}\n```")
    assert fault.startswith("content/01.md:4: error: cannot draw")
