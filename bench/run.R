# Speed beside other programs, measured in one run. Usage: ./dev bench [PART...]
source("bench/common.R")

parts <- commandArgs(trailingOnly = TRUE)
if (length(parts) == 0) parts <- c("benefit", "cutoffs", "accuracy", "patients", "scaling")
cat(system2(program, "--version", stdout = TRUE), "\n")
for (part in parts) source(file.path("bench", paste0(part, ".R")))
