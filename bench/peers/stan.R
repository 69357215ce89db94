# Compiles and runs a Stan model, with the CmdStan in $CMDSTAN.

# A model may include bench/peers/functions.stan.
compile_stan <- function(source, folder, peers = "bench/peers") {
  file.copy(source, folder, copy.date = TRUE, overwrite = TRUE)
  model <- file.path(folder, sub("\\.stan$", "", basename(source)))
  stopifnot(system2("make", c(
    "-s -C", shQuote(Sys.getenv("CMDSTAN")), "STAN_CPP_OPTIMS=true STAN_NO_RANGE_CHECKS=true",
    shQuote(paste0("STANCFLAGS=--include-paths=", normalizePath(peers))), shQuote(model)
  ), stdout = FALSE) == 0)
  model
}

# One chain. Returns its draws, and the CPU seconds of the whole process.
run_stan <- function(model, data, options, seed) {
  input <- paste0(model, ".json")
  output <- paste0(model, ".csv")
  jsonlite::write_json(data, input, auto_unbox = TRUE, digits = NA)
  time <- system.time(stopifnot(system2(model, stdout = FALSE, stderr = FALSE, c(
    "sample", options, paste0("data file=", shQuote(input)), paste0("random seed=", seed),
    paste0("output refresh=0 file=", shQuote(output))
  )) == 0))
  list(
    draws = read.csv(output, comment.char = "#"), cpu = time[["user.child"]] + time[["sys.child"]]
  )
}

# Of effects i < k, from draws of the Cholesky factor C.
correlation <- function(draws, i, k) {
  rowSums(draws[sprintf("C.%d.%d", i, 1:i)] * draws[sprintf("C.%d.%d", k, 1:i)])
}
