#!/bin/sh
# Installs the tests' oracles, which pip cannot. Building a book needs none of them.
# Without root and apt it prints the one command to run.
set -eu

missing=""
need() { command -v "$1" >/dev/null 2>&1 || missing="$missing $2"; }

need pdftotext poppler-utils
need gs ghostscript
need qpdf qpdf
command -v chromium-browser >/dev/null 2>&1 || command -v google-chrome >/dev/null 2>&1 ||
    need chromium chromium
command -v firefox >/dev/null 2>&1 || need firefox-esr firefox-esr
if [ "$(uname)" = Linux ]; then
    need WebKitWebDriver webkit2gtk-driver
    need Xvfb xvfb
    [ -f /usr/share/i18n/locales/ko_KR ] || missing="$missing locales"
fi
[ -x /usr/sbin/cupsd ] || missing="$missing cups"
# Debian's fonts, which tests give to a book as its own.
if [ "$(uname)" = Linux ]; then
    fonts=/usr/share/fonts
    [ -d $fonts/truetype/nanum ] || missing="$missing fonts-nanum"
    [ -f $fonts/opentype/noto/NotoSansCJK-Regular.ttc ] || missing="$missing fonts-noto-cjk"
    [ -d $fonts/truetype/inter-vf ] || missing="$missing fonts-inter-variable"
fi

# veraPDF checks the PDF's tags. conda-forge's package brings its own Java.
verapdf="create --yes --quiet --prefix ./.venv/verapdf --override-channels --channel conda-forge verapdf=1.31.79"
if [ ! -x .venv/verapdf/bin/verapdf ]; then
    installer=$(command -v micromamba || command -v mamba || command -v conda) || {
        echo "Install micromamba (brew install micromamba, or see its manual), and run: micromamba $verapdf" >&2
        exit 1
    }
    # shellcheck disable=SC2086
    "$installer" $verapdf >/dev/null
fi
brew="poppler ghostscript qpdf chromium firefox"
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null 2>&1; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
elif [ "$(uname)" = Darwin ]; then
    echo "Run this first: brew install $brew" >&2
    exit 1
else
    echo "Run this first: sudo apt-get install$missing" >&2
    exit 1
fi
