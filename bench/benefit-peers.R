# The rest of benefit.R: the same model in Stan and JAGS.
source("bench/peers/stan.R")

binomials <- function(path) {
  x <- read.csv(path)
  list(
    J = nrow(x),
    y = cbind(x$tp + x$fn, x$tp, x$tn),
    n = cbind(x$tp + x$fp + x$fn + x$tn, x$tp + x$fn, x$fp + x$tn)
  )
}

# One long chain, so that its 1,000 warm-up iterations weigh little. Compiling is not counted.
rate_of_stan <- function(model, path, form, iterations, seed) {
  data <- c(binomials(path), form = form)
  run <- run_stan(model, data, paste0("num_samples=", iterations), seed)
  draws <- run$draws
  hyper <- draws[c(paste0("mu.", 1:3), paste0("tau.", 1:3), "C.2.1", "C.3.1")]
  hyper$rho <- correlation(draws, 2, 3)
  worst_ess(hyper, 1) / run$cpu
}

rate_of_jags <- function(path, iterations, seed) {
  start <- list(r12 = 0, z13 = 0, z23 = 0, .RNG.name = "base::Mersenne-Twister", .RNG.seed = seed)
  time <- system.time({
    model <- rjags::jags.model(
      "bench/peers/trivariate.jags", c(binomials(path), one = 1), start, quiet = TRUE
    )
    draws <- rjags::coda.samples(
      model, c("g", "v", "r12", "r13", "r23"), iterations, progress.bar = "none"
    )
  })
  worst_ess(as.data.frame(as.matrix(draws)), 1) / (time[["user.self"]] + time[["sys.self"]])
}

stan <- compile_stan("bench/peers/trivariate.stan", work)

# Ours runs before each peer, so that a machine whose speed drifts treats both alike.
rates_of <- function(set) {
  peers <- list(
    stan_centred = function(seed) rate_of_stan(stan, set$path, 0, set$iterations, seed),
    stan_standardised = function(seed) rate_of_stan(stan, set$path, 2, set$iterations, seed),
    jags = function(seed) rate_of_jags(set$path, set$iterations, seed)
  )
  turns <- rep(names(peers), 3)
  runs <- vapply(seq_along(turns), function(seed) {
    c(
      ours = rate_of_ours(set$path, set$ess, seed, program),
      narrow = if (nzchar(narrow_program)) {
        rate_of_ours(set$path, set$ess, seed, narrow_program)
      } else {
        NA
      },
      peer = peers[[turns[seed]]](seed)
    )
  }, numeric(3))
  c(
    metabenefit = median(runs["ours", ]), tapply(runs["peer", ], turns, median)[names(peers)],
    avx2 = median(runs["narrow", ])
  )
}
rates <- t(vapply(seq_len(nrow(sets)), function(i) rates_of(sets[i, ]), numeric(5)))
times_stan <- rates[, 1] / pmax(rates[, 2], rates[, 3])
times_jags <- rates[, 1] / rates[, 4]
# The binomial terms alone: 1.9 ns per logit with AVX-512, at NUTS's 14 gradients per draw.
floor_seconds <- 14 * 1.9e-9 * 3 * vapply(sets$path, function(path) binomials(path)$J, numeric(1))

cat("\nEffective draws per CPU-second\n")
print(row.names = FALSE, data.frame(
  data = sets$data, round(cbind(rates, times_stan, times_jags)),
  times_floor = round(1 / rates[, 1] / floor_seconds, 1)
))
cat(sprintf(
  "Geometric mean: %.0f times Stan, %.0f times JAGS\n",
  geometric_mean(times_stan), geometric_mean(times_jags)
))
if (nzchar(narrow_program)) {
  narrow <- rates[, "avx2"] / pmax(rates[, 2], rates[, 3])
  cat(sprintf(
    "With AVX2 only: %s; %.0f times Stan\n", toString(round(narrow)), geometric_mean(narrow)
  ))
}
cost <- measure(program, "benefit examples/fever.csv")
cat(sprintf(
  "Default fever run: %.2f s, %.2f CPU-s, %.0f MB\n",
  cost[["wall"]], cost[["cpu"]], cost[["megabytes"]]
))
