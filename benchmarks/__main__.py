"""Run every benchmark, each in a process of its own."""

import pkgutil
import subprocess
import sys
from pathlib import Path

folder = Path(__file__).parent
names = [module.name for module in pkgutil.iter_modules([str(folder)]) if module.name != "__main__"]
failed = []
for name in names:
    if "\ndef main(" in (folder / f"{name}.py").read_text("utf-8"):
        print(f"\n== {name} ==", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
