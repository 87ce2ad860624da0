"""-o FILE.html, in a real browser."""

import base64
import json
import unittest
from typing import Any

from browser import CHROMIUM, Browser
from program import ProgramTest

RUN = "export data/small.points --raw -k 3 --init-rows 7,4,8 --size 480x270"
MOMENTS = [(1, "seeds"), *((step, half) for step in (1, 2, 3) for half in ("assign", "move"))]

# `unlike` waits until the video rests, and counts the pixels in which it differs from each still.
HELPERS = """
const video = document.querySelector("video");
let plays = 0;
video.addEventListener("play", () => plays++);
const pixels = picture => {
    const context = new OffscreenCanvas(480, 270).getContext("2d");
    context.drawImage(picture, 0, 0);
    return context.getImageData(0, 0, 480, 270).data;
};
const decode = text => new Blob([Uint8Array.from(atob(text), letter => letter.charCodeAt(0))]);
const stills = Promise.all(STILLS.map(text => createImageBitmap(decode(text)).then(pixels)));
async function unlike() {
    do await new Promise(requestAnimationFrame);
    while (!video.paused || video.seeking || video.readyState < 2);
    const shown = pixels(video);
    return (await stills).map(still => still.reduce(
        (count, value, i) => count + (Math.abs(value - shown[i]) > 64), 0));
}
"""


@unittest.skipUnless(CHROMIUM, "it needs chromium")
class Page(ProgramTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, line: str, stills: list[str], *screen: Any) -> None:
        self.kreel(f"{line} --fps 10 -o run.html --force")
        pictures = []
        for options in stills:
            self.kreel(f"{line} {options} -o still.png --force")
            pictures.append(base64.b64encode((self.folder / "still.png").read_bytes()).decode())
        self.browser.open(self.folder / "run.html", *screen)
        self.browser.value(HELPERS.replace("STILLS", json.dumps(pictures)))

    def show_run(self, *screen: Any) -> None:
        self.show(RUN, [f"--iteration {step} --phase {half}" for step, half in MOMENTS], *screen)

    def words(self) -> str:
        return str(self.browser.value("document.getElementById('words').innerText"))

    def assertShows(self, still: int) -> None:
        counts = self.browser.value("unlike()")
        # Video has colour for every other line, which can cost 100 pixels along each bar's edge.
        self.assertLess(counts[still], 500, counts)
        self.assertLess(3 * counts.pop(still), min(counts), counts)

    def test_each_stop_is_the_still_of_that_half_step(self) -> None:
        self.show_run(1024, 768)
        forwards = ["ArrowRight", "PageDown", " ", "ArrowDown", "PageDown", "PageDown", "PageDown"]
        for stop, lead in enumerate(["Start", *["Assign", "Move"] * 2, "Assign", "Converged"]):
            self.assertShows(stop)
            self.assertRegex(self.words(), rf"^Iteration {MOMENTS[stop][0]}\s+{lead}")
            self.assertEqual(self.browser.value("plays"), stop)
            self.browser.press(forwards[stop])
        for key, stop in (("PageUp", 5), ("ArrowLeft", 4), ("Home", 0), ("ArrowUp", 0), ("End", 6)):
            self.browser.press(key)
            self.assertShows(stop)
        self.assertEqual(self.browser.value("plays"), 6)
        for key in ("Home", "PageDown", "PageDown", "PageDown", "PageUp"):
            self.browser.press(key)
        self.assertShows(2)
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])

    def test_a_phone_shows_it_all_and_steps_by_touch(self) -> None:
        self.show_run(360, 640, True)
        for selector, across, stop in (("video", 0.8, 1), ("#next", 0.5, 2), ("video", 0.1, 1),
                                       ("#slider", 0.98, 6), ("#back", 0.5, 5)):
            self.browser.tap(selector, across)
            self.assertShows(stop)
        for width, height in ((360, 640), (640, 360)):
            self.browser.open(self.folder / "run.html", width, height, True)
            for selector in ("video", "#words", "#slider", "#back", "#next", "#play"):
                box = self.browser.box(selector)
                self.assertTrue(0 <= box["left"] and box["right"] <= width, (selector, box))
                self.assertTrue(0 <= box["top"] and box["bottom"] <= height, (selector, box))
                self.assertGreaterEqual(min(box["width"], box["height"]), 44, selector)

    def test_a_tree_stops_at_each_merge_and_names_stay_text(self) -> None:
        markup = "</script><b>"
        self.write("a<i>.csv", f"name,x,y\n{markup},0,0\n<!--<script,1,0\nc,5,5\nd,9,3\n")
        self.show("tree a<i>.csv --raw --size 480x270 --theme dark",
                  ["--iteration 1", "--iteration 2"], 1024, 768)
        paper = self.browser.value("getComputedStyle(document.body).backgroundColor")
        self.assertEqual(paper, "rgb(18, 21, 28)")
        self.browser.press("ArrowRight")
        self.assertShows(0)
        self.assertIn(markup, self.words())
        self.assertIn("a<i>.csv", self.browser.value("document.title"))
        self.assertEqual(self.browser.value("document.querySelectorAll('b, i').length"), 0)
        self.browser.press("ArrowRight")
        self.assertShows(1)
        fetched = {event["request"]["url"].split(":")[0]
                   for event in self.browser.seen("Network.requestWillBeSent")}
        self.assertLessEqual(fetched, {"file", "blob", "data"})
