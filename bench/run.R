# Speed beside other programs, measured in one run. Usage: ./dev bench [PART...]
source("bench/common.R")

parts <- commandArgs(trailingOnly = TRUE)
all_parts <- c(
  "benefit", "cutoffs", "network", "reference", "accuracy", "patients", "scaling", "features"
)
if (length(parts) == 0) parts <- all_parts
cat(system2(program, "--version", stdout = TRUE), "\n")
for (part in parts) source(file.path("bench", paste0(part, ".R")))
