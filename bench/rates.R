# Effective draws per CPU-second of the worst hyperparameter, for one thread and the whole process.
# R's posterior package judges every program's draws. Each figure is a median over seeds.

worst_ess <- function(draws, chains) {
  min(vapply(draws, function(x) posterior::ess_bulk(matrix(x, ncol = chains)), numeric(1)))
}

rate_of_ours <- function(path, ess, seed, build, options = NULL) {
  file <- file.path(work, "draws.csv")
  cost <- measure(build, c(
    "benefit", shQuote(path), "--thresholds 0.2 --threads 1 --ess", format(ess, scientific = FALSE),
    "--seed", seed, "--draws", shQuote(file), options
  ))
  draws <- read.csv(file)
  worst_ess(draws[-(1:3)], max(draws$.chain)) / cost[["cpu"]]
}

# Two builds take turns with each seed, and which goes first alternates.
beside_build <- function(set, other) {
  runs <- vapply(1:9, function(seed) {
    builds <- c(this = program, other = other)
    order <- if (seed %% 2 == 0) 2:1 else 1:2
    rate <- function(build) rate_of_ours(set$path, set$ess, seed, build, set$options)
    vapply(builds[order], rate, numeric(1))[order]
  }, numeric(2))
  c(round(apply(runs, 1, median)), ratio = round(median(runs["this", ] / runs["other", ]), 3))
}

print_beside_build <- function(sets) {
  rates <- sapply(seq_len(nrow(sets)), function(i) beside_build(sets[i, ], other_program))
  cat("\nEffective draws per CPU-second, beside", other_program, "\n")
  print(row.names = FALSE, data.frame(data = sets$data, t(rates)))
}
