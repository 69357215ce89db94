# Speed beside other programs, measured in one run. Usage: ./dev bench PART
source("bench/common.R")

cat(system2(program, "--version", stdout = TRUE), "\n")
source(file.path("bench", paste0(commandArgs(trailingOnly = TRUE), ".R")))
