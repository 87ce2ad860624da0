"""The manual says what the program does."""

import os
import re
import subprocess
import sys
from pathlib import Path

from program import KREEL, NO_DISPLAY, PATIENCE, ROOT, ProgramTest

MANUAL = os.environ["KREEL_MANUAL"]


def generated(form: str) -> str:
    return subprocess.run([MANUAL, form], check=True, capture_output=True, text=True).stdout


def blocks(page: Path) -> list[tuple[str, str]]:
    """Each fenced block's language and text."""
    return re.findall(r"^ *```(\w*)\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page: Path) -> list[str]:
    """Lines that run kreel, bar those with placeholders such as [FILE]. In a block that has
    prompts, the other lines are output."""
    found = []
    for _, text in blocks(page):
        lines = text.replace("\\\n", "").splitlines()
        prompted = [line[2:] for line in lines if line.startswith("$ ")]
        found += [line for line in prompted or lines
                  if re.search(r"(^\s*|\| )kreel( |$)", line)]
    return [line for line in found if not re.search(r"\[([A-Z]{3}|options\])", line)]


def with_few_frames(command: "re.Match[str]") -> str:
    film = re.search(r"kreel export|-o \S+\.(avi|mp4|gif|html)", command[0])
    exempt = re.search(r"--(fps|iteration|phase|window|help)|\.(png|svg)", command[0])
    return f"{command[0]} --fps 1 " if film and not exempt else command[0]


class Docs(ProgramTest):
    def follow(self, line: str) -> None:
        """The page's my.csv and photo.jpg stand for a reader's own files. A window need only get
        as far as finding that there is no display, and a film has few frames."""
        line = re.sub(r"\bkreel [^|#;]*", with_few_frames, line)
        path = f"{Path(KREEL).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-c", line], cwd=self.folder, timeout=PATIENCE, text=True,
                              env={**NO_DISPLAY, "PATH": path}, stdin=subprocess.DEVNULL,
                              capture_output=True, errors="replace")
        window = "--window" in line or not re.search(
            r"kreel (cluster|apply|export|run|tree|sweep|compare|check|inspect|--help|--version)",
            line)
        self.assertEqual(done.returncode, 1 if window else 0, done.stderr)
        if window:
            self.assertIn("display", done.stderr)

    def test_every_command_shown_works(self) -> None:
        pages = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
        self.assertGreater(sum(len(commands(page)) for page in pages), 10)
        for page in pages:
            self.setUp()
            self.write_blobs("my.csv", 90)
            subprocess.run(["convert", "rose:", "photo.jpg"], cwd=self.folder, check=True)
            for line in commands(page):
                with self.subTest(page=page.name, line=line):
                    self.follow(line)

    def test_the_table_of_options_is_the_programs(self) -> None:
        page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
        self.assertTrue(generated("markdown") in page, "paste in `kreel-manual markdown`")

    def test_the_answer_keys_plain_python_matches(self) -> None:
        [script] = [text for language, text in blocks(ROOT / "docs/answer-key.md")
                    if language == "python" and "numpy" not in text]
        lines = subprocess.run([sys.executable, "-c", script], cwd=self.folder, check=True,
                               capture_output=True, text=True).stdout.splitlines()
        report = self.report("run data/small.points -k 3 --raw --rng python --trace")
        self.assertClose([float(line.split()[-1]) for line in lines],
                         [step["error"] for step in report["iterations"]])

    def test_bash_completes_commands_options_values_and_files(self) -> None:
        for typed, wanted in (("ex", "export"), ("tree --new", "--newick"), ("run --new", ""),
                              ("tree --linkage w", "ward"), ("run data/dia", "data/diabetes.csv")):
            script = (f"{generated('bash')}\nCOMP_WORDS=(kreel {typed}); "
                      "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                      '_kreel kreel "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; '
                      'echo "${COMPREPLY[*]}"')
            done = subprocess.run(["bash", "-c", script], cwd=self.folder, check=True,
                                  capture_output=True, text=True)
            self.assertEqual(done.stdout.strip(), wanted)
