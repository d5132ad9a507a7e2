"""Makes whatever the app leaves to chance come out the same in every run."""

import random
import secrets

SEEDED_APP = (
    "-c",
    "import runpy, tests.seeding; tests.seeding.seed(); runpy.run_module('turfwar_tui', run_name='__main__')",
)
"""Arguments for Python that start the program in a process of its own."""


def seed(replace=setattr):
    random.seed(0)
    replace(secrets, "randbits", random.Random(0).getrandbits)
