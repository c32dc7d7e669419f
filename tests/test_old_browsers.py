"""The pages use nothing that Safari 15, Chrome 88 or Firefox 89 lacks, unless it does no harm."""

import json
import subprocess

from tests.rigs.trio import ROOT

# A browser ignores these, and the page works without them wherever they are used.
HARMLESS = ("cursor:", "font-family:", "[autocapitalize]", "[autofocus]", "[translate]")
# Each of these is one use that has been looked at.
EXCUSED = [
    ("backup.html", "[webkitdirectory]"),  # without it, she picks the folder's files
    ("base.css", ":focus-visible"),  # without it, a tap shows the focus ring too
    ("console.css", ":has"),  # without it, an empty box leaves a small gap
    ("table.css", ":has"),  # an @supports rule stands in for it
]
TOO_NEW = {
    "slip.js": {
        "structuredClone({});": "structuredClone",
        "[1].at(0);": "Array.at",
        '"a".at(0);': "String.at",
        'Object.hasOwn({}, "a");': "Object.hasOwn",
        'document.querySelector("form")?.requestSubmit();': "HTMLFormElement.requestSubmit",
        "document.body.inert = true;": "HTMLElement.inert",
        "AbortSignal.timeout(1);": "AbortSignal.timeout_static",
        'new BroadcastChannel("a");': "BroadcastChannel",
        'speechSynthesis.addEventListener("voiceschanged", () => {});': (
            "SpeechSynthesis.voiceschanged_event"
        ),
        "/(?<=a)b/;": "lookbehind",
        "class Slip { static {} }": "static {}",
    },
    "slip.css": {
        "a:has(b) { color: red; }": ":has",
        "a { height: 100dvh; }": "dvh",
        "a { color: color-mix(in srgb, red, blue); }": "color-mix()",
        "a { accent-color: red; }": "accent-color",
        "a { overflow: clip; }": "overflow: clip",
        "a { & b { color: red; } }": "nesting",
        "@layer base { a { color: red; } }": "@layer",
        "@container (min-width: 1px) { a { color: red; } }": "@container",
        "@media (width < 1px) { a { color: red; } }": "a media range",
    },
    "slip.html": {"<dialog></dialog>": "<dialog>", "<p {% if a %}inert{% endif %}>": "[inert]"},
}


def too_new_in(folder):
    check = ["node", ROOT / "tests" / "rigs" / "compatibility.js", folder]
    return json.loads(subprocess.check_output(check))


def test_no_script_stylesheet_or_template_needs_a_newer_browser():
    found = [it for it in too_new_in(ROOT / "host") if not it["feature"].startswith(HARMLESS)]
    assert sorted((it["file"], it["feature"]) for it in found) == EXCUSED, found


def test_the_check_finds_each_kind_of_thing_that_is_too_new(tmp_path):
    for name, slips in TOO_NEW.items():
        (tmp_path / name).write_text("\n".join(slips))
    assert {(it["file"], it["line"], it["feature"]) for it in too_new_in(tmp_path)} == {
        (name, line, feature)
        for name, slips in TOO_NEW.items()
        for line, feature in enumerate(slips.values(), 1)
    }
