# The network of tests: effective draws per CPU-second beside Stan, and growth with its size.
source("bench/rates.R")
source("bench/peers/stan.R")
source("bench/peers/network-data.R")

# The published reviews keep their owners' licences, and are used where they lie beside the project.
sets <- data.frame(
  data = c("cervical triage", "HPV and cytology", "5 simulated tests"),
  path = c(
    sprintf("../shared/data/reviews/network-%s.csv", c("cervical-triage", "hpv-cytology")),
    simulated_network(5, 30)
  ),
  options = "--compare all", ess = 10000
)
sets <- sets[file.exists(sets$path), ]

# The chain is short, so its warm-up is not counted: only the later gradients' share of the time is.
rate_of_network_stan <- function(model, data, seed) {
  run <- run_stan(model, data, "num_warmup=300 num_samples=1500 save_warmup=true init=0.5", seed)
  draws <- tail(run$draws, 1500)
  own_sds <- lapply(grep("^spread\\.", names(draws), value = TRUE), function(name) {
    draws[[sub("spread\\.\\d+", "sigma", name)]] * exp(0.4 * draws[[name]])
  })
  hyper <- c(
    draws[grep("^(mu|tau|sigma|rho)", names(draws))], own_sds,
    combn(3, 2, function(pair) correlation(draws, pair[1], pair[2]), simplify = FALSE)
  )
  worst_ess(hyper, 1) / (run$cpu * sum(draws$n_leapfrog__) / sum(run$draws$n_leapfrog__))
}

# The programs take turns, so that a machine whose speed drifts treats both alike.
network_beside_stan <- function(set, model) {
  data <- network_data(read.csv(set$path))
  runs <- sapply(1:3, function(seed) {
    ours <- function(build) {
      if (nzchar(build)) rate_of_ours(set$path, set$ess, seed, build, set$options) else NA
    }
    c(
      metabenefit = ours(program), avx2 = ours(narrow_program),
      stan = rate_of_network_stan(model, data, seed)
    )
  })
  c(tests = data$T, studies = data$J, rows = data$N, apply(runs, 1, median))
}

print_network_beside_stan <- function(sets) {
  model <- compile_stan("bench/peers/network.stan", work)
  rates <- t(sapply(seq_len(nrow(sets)), function(i) network_beside_stan(sets[i, ], model)))
  times <- rates[, c("metabenefit", "avx2"), drop = FALSE] / rates[, "stan"]
  colnames(times) <- c("times_stan", "times_avx2")
  cat("\nNetworks: effective draws per CPU-second\n")
  print(row.names = FALSE, data.frame(data = sets$data, round(rates, 1), round(times)))
  cat(sprintf("Geometric mean: %.0f times Stan\n", geometric_mean(times[, 1])))
}

# The whole default analysis, with every pair at every threshold.
print_network_growth <- function(sizes) {
  costs <- t(mapply(sizes$tests, sizes$studies, sizes$complete, FUN = function(...) {
    path <- simulated_network(...)
    rows <- nrow(read.csv(path))
    arguments <- c("benefit", shQuote(path), "--compare all --threads 1 --seed")
    runs <- sapply(if (rows < 1000) 1:3 else 1, function(seed) measure(program, c(arguments, seed)))
    c(rows = rows, apply(runs, 1, median))
  }))
  cat("\nNetworks: one thread, default precision\n")
  print(row.names = FALSE, data.frame(sizes, round(costs[, c("rows", "cpu", "megabytes")], 2)))
}

if (nzchar(other_program)) {
  print_beside_build(sets)
} else {
  print_network_beside_stan(sets)
  print_network_growth(rbind(
    data.frame(
      tests = c(2, 2, 2, 10, 10, 30, 30), studies = c(10, 200, 2000, 30, 2000, 100, 2000),
      complete = FALSE
    ),
    data.frame(tests = c(10, 10, 30, 30), studies = c(10, 200, 10, 200), complete = TRUE)
  ))
}
