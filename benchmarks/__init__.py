"""Times the editor beside plain baselines and other libraries. Run `python -m benchmarks` from the repository."""

import sys
from pathlib import Path

# The baselines are the tests' reference, and the mansions are the tests' samples.
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
