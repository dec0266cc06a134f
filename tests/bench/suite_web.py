"""The page's frame rate on a 1024² soup, in headless Chromium. It needs `.ci/web` to have run."""

import json

from harness import CA, ROOT, header, row, run

TARGET = 30


def main() -> None:
    header("Window", "Zoom", "Frames a second")
    for line in run(["env", f"CA={CA}", "node", ROOT / "tests/web/frame-rate.js"]).splitlines():
        result = json.loads(line)
        rate = result["framesPerSecond"]
        verdict = f"{rate:.0f} ({'target' if rate >= TARGET else 'MISSES'} {TARGET})"
        row(f"{result['width']}x{result['height']}", result["zoom"], verdict)
