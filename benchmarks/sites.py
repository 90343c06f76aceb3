"""Serve each saved real site on loopback, run `fundcast inspect` on it, and score the profiles."""

import json
import os
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import FUNDCAST, print_table, reference_data

TARGETS = {"country": 0.90, "team_count": 0.85, "no_team": 0.90, "accounts": 0.95, "has_blog": 0.90}


def main() -> None:
    tools = reference_data().parent / "tools"
    serve = runpy.run_path(str(tools / "serve_site.py"))["serve"]
    with TemporaryDirectory() as folder:
        profiles = Path(folder, "profiles.jsonl")
        with profiles.open("w") as lines:
            for site in sorted(path for path in (reference_data() / "sites").iterdir() if path.is_dir()):
                with serve(site, site.name) as url:
                    unpaced = os.environ | {"FUNDCAST_DATA": folder, "FUNDCAST_COLLECT__DELAY_SECONDS": "0"}
                    subprocess.run([*FUNDCAST, "inspect", url], env=unpaced, stdout=lines, check=False)
        figures = json.loads(subprocess.check_output([sys.executable, tools / "score.py", "sites", profiles]))
    rows = [{"measure": name, "share right": figures[name], "target": target} for name, target in TARGETS.items()]
    print_table(f"{figures['sites']} real sites", rows)


if __name__ == "__main__":
    main()
