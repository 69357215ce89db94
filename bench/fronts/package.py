"""Prints the CPU seconds of one call. Usage: package.py COMMAND INPUT OUTPUT NAME=VALUE..."""

import sys
import time
import warnings

import metabenefit

command, data, output, *words = sys.argv[1:]
pairs = (word.split("=", 1) for word in words)
options = {name.replace("-", "_"): value == "true" or value for name, value in pairs}
warnings.simplefilter("ignore")
metabenefit.benefit("examples/centor.csv", ess=100).to_frame()

start = time.process_time()
arguments = [data, output] if command == "report" else [data]
result = getattr(metabenefit, command)(*arguments, **options)
if command not in ("report", "counts"):
    result.to_frame()
print(time.process_time() - start)
