# How time and memory grow with the number of studies, and what a second core gives.
# The seed decides whether a fit needs a second round of draws, so each cost is a median over seeds.
studies <- c(100, 1000, 10000)
files <- sapply(studies, simulated_file)
for (format in c("text", "csv")) {
  runs <- sapply(1:9, simplify = "array", function(seed) {
    options <- c("--thresholds 0.2 --threads 1 --format", format, "--seed", seed)
    sapply(files, function(path) measure(program, c("benefit", shQuote(path), options)))
  })
  costs <- t(apply(runs, 1:2, median))
  cat("\nOne thread, default precision, as", format, "\n")
  print(data.frame(studies, round(costs[, c("cpu", "megabytes")], 3)), row.names = FALSE)
}

jobs <- c("examples/fever.csv" = "", "examples/simulated-centres.csv" = "")
jobs[simulated_file(1000)] <- "--thresholds 0.2 --ess 5000"
for (path in names(jobs)) {
  arguments <- c("benefit", shQuote(path), jobs[[path]], "--threads")
  turns <- replicate(11, sapply(1:2, function(n) measure(program, c(arguments, n))[["wall"]]))
  wall <- apply(turns, 1, median)
  cat(sprintf("Two threads against one, %s: %.2f\n", basename(path), wall[1] / wall[2]))
}
