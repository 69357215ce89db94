# How time and memory grow with the number of studies, and what a second core gives.
cost_of <- function(path, options) {
  runs <- replicate(3, measure(program, c("benefit", shQuote(path), options)))
  apply(runs, 1, median)
}

studies <- c(100, 1000, 10000)
costs <- t(sapply(studies, function(count) {
  cost_of(simulated_file(count), "--thresholds 0.2 --threads 1")
}))
cat("\nOne thread, default precision\n")
print(data.frame(studies, round(costs[, c("cpu", "megabytes")], 2)), row.names = FALSE)

jobs <- c("examples/fever.csv" = "", "examples/simulated-centres.csv" = "")
jobs[simulated_file(1000)] <- "--thresholds 0.2 --ess 5000"
for (path in names(jobs)) {
  arguments <- c("benefit", shQuote(path), jobs[[path]], "--threads")
  turns <- replicate(11, sapply(1:2, function(n) measure(program, c(arguments, n))[["wall"]]))
  wall <- apply(turns, 1, median)
  cat(sprintf("Two threads against one, %s: %.2f\n", basename(path), wall[1] / wall[2]))
}
