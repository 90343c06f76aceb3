import os
import subprocess
import sys
from pathlib import Path

import pytest

REFUSALS = [
    "tests/importing/test_files.py::test_an_unusable_file_is_refused_in_one_line",
    "tests/importing/test_files.py::test_a_huge_file_is_refused_unread",
    "tests/sites/test_reading.py::test_a_page_beyond_a_limit_is_refused_by_name",
    "tests/sources/test_feed_limits.py",
]
# Each thread's stack counts towards the cap, which would make it depend on the machine's cores.
ONE_THREAD = dict.fromkeys(["POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_all_that_is_past_a_limit_is_refused_within_one_gigabyte_and_a_cpu_minute():
    capped = ["bash", "-c", 'ulimit -d 1000000 -t 60 -c 0 && exec "$@"', "capped"]
    ended = subprocess.run(
        [*capped, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *REFUSALS],
        cwd=Path(__file__).parents[1],
        env=os.environ | ONE_THREAD,
        capture_output=True,
        text=True,
        check=False,
    )
    assert ended.returncode == 0, ended.stdout[-2000:] + ended.stderr[-2000:]
