"""The page's frame rate on a 1024² soup, in headless Chromium. It needs `.ci/web` to have run."""

import json

from harness import CA, ROOT, header, row, run


def main() -> None:
    header("Window", "Rule", "Zoom", "Frames a second")
    for line in run(["env", f"CA={CA}", "node", ROOT / "tests/web/frame-rate.js"]).splitlines():
        result = json.loads(line)
        window, rate = f"{result['width']}x{result['height']}", result["framesPerSecond"]
        row(window, result["rule"], result["zoom"], f"{rate:.0f}")
