"""Run the benchmarks named, or all, each in a process of its own. A wrong result fails; a missed aim is listed."""

import subprocess
import sys
from pathlib import Path

from benchmarks.measuring import MET, MISSED

files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
known = [file.stem for file in files if "\ndef main(" in file.read_text("utf-8")]
if not set(sys.argv[1:]) <= set(known):
    sys.exit(f"The benchmarks are {', '.join(known)}.")

verdicts, failed = [], []
for name in sys.argv[1:] or known:
    print(f"\n== {name} ==", flush=True)
    with subprocess.Popen([sys.executable, "-um", f"benchmarks.{name}"], stdout=subprocess.PIPE, text=True) as run:
        for line in run.stdout:
            print(line, end="", flush=True)
            verdicts += [line] * line.startswith((MET, MISSED))
    failed += [name] * bool(run.returncode)
if verdicts:
    print("\n== Aims ==\n" + "".join(verdicts))
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
