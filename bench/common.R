program <- normalizePath("build/metabenefit")
# A build without AVX-512, which ./dev bench makes where the processor has it.
narrow_program <- Sys.getenv("AVX2_PROGRAM")
# Another build, such as that of an earlier commit. It takes the place of Stan and JAGS.
other_program <- Sys.getenv("OTHER_PROGRAM")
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

# Studies from the trivariate model, of 20 to a few thousand patients.
simulate_studies <- function(count, seed = 1) {
  set.seed(seed)
  correlation <- matrix(c(1, 0.1, -0.4, 0.1, 1, -0.4, -0.4, -0.4, 1), 3)
  sds <- c(0.8, 0.6, 0.7)
  logits <- matrix(rnorm(3 * count), count) %*% chol(correlation * outer(sds, sds))
  rates <- plogis(sweep(logits, 2, c(-1, 1.9, 1.4), "+"))
  patients <- pmax(20, round(exp(rnorm(count, 4.9, 1.1))))
  diseased <- rbinom(count, patients, rates[, 1])
  tp <- rbinom(count, diseased, rates[, 2])
  tn <- rbinom(count, patients - diseased, rates[, 3])
  data.frame(
    study = paste0("S", seq_len(count)), tp, fp = patients - diseased - tn, fn = diseased - tp, tn
  )
}

simulated_file <- function(count) {
  path <- file.path(work, sprintf("simulated-%d.csv", count))
  write.csv(simulate_studies(count), path, row.names = FALSE)
  path
}

geometric_mean <- function(x) exp(mean(log(x)))
