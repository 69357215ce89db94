program <- normalizePath("build/metabenefit")
# A build without AVX-512, which ./dev bench makes where the processor has it.
narrow_program <- Sys.getenv("AVX2_PROGRAM")
# Another build, such as that of an earlier commit. It takes the place of Stan and JAGS.
other_program <- Sys.getenv("OTHER_PROGRAM")
# What ./dev bench builds for its features.
released_program <- Sys.getenv("RELEASED_PROGRAM")
work <- file.path(normalizePath("build"), "bench")
dir.create(work, showWarnings = FALSE)
options(width = 140)

# Runs a whole process. Returns its CPU seconds, wall seconds and peak megabytes.
measure <- function(command, arguments, output = FALSE) {
  peak <- tempfile()
  time <- system.time(status <- system2(
    "/usr/bin/time", c("-f", "%M", "-o", peak, shQuote(command), arguments),
    stdout = output, stderr = FALSE
  ))
  stopifnot(status == 0)
  c(
    cpu = time[["user.child"]] + time[["sys.child"]], wall = time[["elapsed"]],
    megabytes = as.numeric(readLines(peak)) / 1024
  )
}

geometric_mean <- function(x) exp(mean(log(x)))

source("bench/simulated.R")
