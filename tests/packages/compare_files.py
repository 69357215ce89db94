"""Holds what the packages make of each saved file against the program's table, notes, refusal and
checksum, and the program's against a clean twin's. Usage: python compare_files.py PROGRAM FOLDER...
"""

import hashlib
import io
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import pandas as pd

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
program, *folders = sys.argv[1:]


def by_program(case: Any, file: str, options: str) -> tuple[pd.DataFrame | None, list[str]]:
    path = FIXTURES / file
    words = [case.command, path.name, *(f"--{word}" for word in options.split())]
    if case.command != "counts":
        words.append("--format=csv")
    done = subprocess.run(
        [Path(program).resolve(), *words], cwd=path.parent, capture_output=True, encoding="utf-8"
    )
    said = [re.sub("^(Note|metabenefit): ", "", line) for line in done.stderr.splitlines()]
    if done.returncode != 0:
        return None, said[-1:]
    if case.command != "counts":
        said.append("sha256:" + hashlib.sha256(path.read_bytes()).hexdigest())
    return pd.read_csv(io.StringIO(done.stdout)), said


def as_flags(message: str) -> str:
    """With options as the program spells them, and no quotes, which a shell seldom needs."""

    def flag(found: re.Match[str]) -> str:
        return " ".join(filter(None, ["--" + found[1].replace("_", "-"), found[2]]))

    return re.sub(r'`([a-z_]+)(?: ?= ?"([^`]*)")?`', flag, message).replace('"', "")


def numbers(table: pd.DataFrame) -> list[float]:
    return sorted(table["estimate"].dropna() if "estimate" in table else table.iloc[:, -4:].stack())


cases = pd.read_csv(FIXTURES / "saved-files.csv", na_filter=False)
for number, case in enumerate(cases.itertuples(), 1):
    expected, said = by_program(case, case.file, case.options)
    if case.refusal:
        assert expected is None and case.refusal in said[0], (case, said)
    else:
        assert expected is not None, (case, said)
    if case.twin:
        twin = by_program(case, case.twin, "".join(re.findall(r"thresholds=\S+", case.options)))[0]
        pd.testing.assert_series_equal(
            pd.Series(numbers(expected)), pd.Series(numbers(twin)), rtol=1e-3, obj=case.file
        )
    for folder in folders:
        path = Path(folder, f"file-{number}")
        theirs = path.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
        assert list(map(as_flags, theirs)) == list(map(as_flags, said)), (path, theirs, said)
        assert not re.search("--[a-z]", "".join(theirs)), (path, theirs)
        if expected is not None:
            table = pd.read_csv(path.with_suffix(".csv"))
            pd.testing.assert_frame_equal(
                table,
                expected,
                check_dtype=False,
                rtol=1e-4,
                atol=1e-5,
                obj=f"{folder}: {case.file}",
            )
print(f"{len(folders)} installs read {len(cases)} saved files as the program does")
