# Wall time on every core. Reading is measured beside R's read.csv.
set.seed(1)
rows <- 1e6
risk <- plogis(rnorm(rows, -1.5, 1.2))
path <- file.path(work, "patients.csv")
block <- sprintf("H%d,%d,%.5f", sample(400, rows, TRUE), rbinom(rows, 1, risk), risk)
writeLines(c("centre,outcome,risk", rep(block, 10)), path)
cost <- measure(program, c("counts", shQuote(path)))
theirs <- system.time(read.csv(path, colClasses = c("character", "integer", "numeric")))
unlink(path)
cat(sprintf(
  "\nCounting 10 million patients: %.1f s, %.0f MB; %.1f times as fast as read.csv alone\n",
  cost[["wall"]], cost[["megabytes"]], theirs[["elapsed"]] / cost[["wall"]]
))

# The International Stroke Trial's rows may not be shipped; STROKE names a copy of them.
stroke <- Sys.getenv("STROKE", "../shared/data/patients/stroke-trial.csv")
for (centre in if (file.exists(stroke)) c("country", "hospital")) {
  options <- paste("--risk risk --format csv --centre", centre)
  cost <- measure(program, c("benefit", shQuote(stroke), options))
  cat(sprintf(
    "Stroke trial, 50 thresholds by %s: %.1f s, %.0f MB\n",
    centre, cost[["wall"]], cost[["megabytes"]]
  ))
}
