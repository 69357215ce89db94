# The summary decision curve of one risk model, from separate fits and from one joint fit.
# Usage: Rscript validation/joint.R FILE [OPTIONS OF metabenefit benefit]
arguments <- shQuote(commandArgs(trailingOnly = TRUE))

curve_of <- function(fits) {
  time <- system.time(output <- system2(
    "build/metabenefit", c("benefit", arguments, "--threads 1 --format csv --curve", fits),
    stdout = TRUE
  ))
  rows <- read.csv(text = output)
  of <- function(quantity, scope) {
    chosen <- rows[rows$quantity == quantity & rows$scope == scope, ]
    chosen[order(chosen$threshold), ]
  }
  list(
    summary = of("net_benefit", "summary"), useful = of("p_useful", "new")$estimate,
    seconds = time[["user.child"]] + time[["sys.child"]]
  )
}

curves <- sapply(c("separate", "joint"), curve_of, simplify = FALSE)
cat("Net benefit is per 1,000 patients\n")
print(round(digits = 2, sapply(curves, function(x) {
  c(
    width = 1000 * mean(x$summary$upper - x$summary$lower),
    roughness = 1000 * mean(abs(diff(x$summary$estimate, differences = 2))), seconds = x$seconds
  )
})))
print(row.names = FALSE, with(curves, round(data.frame(
  threshold = joint$summary$threshold,
  separate = 1000 * separate$summary$estimate, joint = 1000 * joint$summary$estimate,
  useful_separate = separate$useful, useful_joint = joint$useful
), 2)))
