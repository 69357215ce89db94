# The model of all cut-offs: effective draws per CPU-second beside Stan, and growth with the rows.
source("bench/rates.R")
source("bench/peers/stan.R")
source("bench/peers/cutoffs-data.R")

# The published reviews keep their owners' licences, and are used where they lie beside the project.
reviews <- c("multithreshold-feno", "cutoffs-hba1c", "cutoffs-mmse")
sets <- data.frame(
  data = c("FeNO", "HbA1c", "MMSE", "12 simulated studies", "60 simulated studies"),
  path = c(
    sprintf("../shared/data/reviews/%s.csv", reviews),
    simulated_cutoffs(rep(c(1, 3, 5, 15), 3)), simulated_cutoffs(rep(c(1, 3, 5, 15), 15))
  ),
  options = paste0("--at cutoff=", c(40, 6, 24, 40, 40)),
  low_is_positive = c(FALSE, FALSE, TRUE, FALSE, FALSE),
  ess = 10000
)
sets <- sets[file.exists(sets$path), ]

# The chain is short, so its warm-up is not counted: only the later gradients' share of the time is.
# Neither are compiling and the stand-ins.
rate_of_cutoffs_stan <- function(model, data, seed) {
  run <- run_stan(model, data, "num_warmup=300 num_samples=1000 save_warmup=true init=0.5", seed)
  draws <- tail(run$draws, 1000)
  hyper <- c(
    draws[grep("^(mu|tau|lambda)\\.", names(draws))],
    combn(5, 2, function(pair) correlation(draws, pair[1], pair[2]), simplify = FALSE)
  )
  worst_ess(hyper, 1) / (run$cpu * sum(draws$n_leapfrog__) / sum(run$draws$n_leapfrog__))
}

# The programs take turns, so that a machine whose speed drifts treats both alike.
beside_stan <- function(set, model) {
  data <- cutoffs_data(read.csv(set$path), set$low_is_positive)
  runs <- sapply(1:3, function(seed) {
    ours <- function(build) {
      if (nzchar(build)) rate_of_ours(set$path, set$ess, seed, build, set$options) else NA
    }
    c(
      metabenefit = ours(program), avx2 = ours(narrow_program),
      stan = rate_of_cutoffs_stan(model, data, seed)
    )
  })
  c(studies = data$J, rows = data$N, apply(runs, 1, median))
}

print_beside_stan <- function(sets) {
  model <- compile_stan("bench/peers/cutoffs.stan", work)
  rates <- t(sapply(seq_len(nrow(sets)), function(i) beside_stan(sets[i, ], model)))
  times <- cbind(times_stan = rates[, "metabenefit"], times_avx2 = rates[, "avx2"])
  times <- times / rates[, "stan"]
  cat("\nAll cut-offs: effective draws per CPU-second\n")
  print(row.names = FALSE, data.frame(data = sets$data, round(rates, 1), round(times)))
  cat(sprintf("Geometric mean: %.0f times Stan\n", geometric_mean(times[, 1])))
}

# The whole default analysis, with the best cut-off at every threshold.
print_growth <- function(studies, each) {
  costs <- t(mapply(studies, each, FUN = function(count, reported) {
    arguments <- c("benefit", shQuote(simulated_cutoffs(rep(reported, count))), "--threads 1")
    seeds <- if (count * reported < 5000) 1:3 else 1
    apply(sapply(seeds, function(seed) measure(program, c(arguments, "--seed", seed))), 1, median)
  }))
  cat("\nAll cut-offs: one thread, default precision\n")
  print(row.names = FALSE, data.frame(
    studies, rows = studies * each, round(costs[, c("cpu", "megabytes")], 2),
    ms_per_row = round(1000 * costs[, "cpu"] / (studies * each), 2)
  ))
}

if (nzchar(other_program)) {
  print_beside_build(sets)
} else {
  print_beside_stan(sets)
  print_growth(studies = c(30, 100, 100, 1000, 1000), each = c(5, 5, 50, 5, 50))
}
