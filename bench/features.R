# Each feature's CPU time on one thread, on a small input and one ten times as large, through the
# program, R and Python, and beside the released program. An option is written as name=value.
job <- function(command, options, input, size, output = "results.csv") {
  list(command = command, options = options, input = input, size = size, output = output)
}
cutoff_review <- function(count) simulated_cutoffs(rep_len(c(1, 3, 5, 9), count))
network_review <- function(count) simulated_network(4, count)
followed_patients <- function(count) simulated_patients(count, followed = TRUE)
audit <- "positive-rate=70/200 prevalence=25/100"
reference <- "reference-sensitivity=0.85:0.95 reference-specificity=0.95:1"
as_png <- "figures=build/bench/figures figure-format=png"

jobs <- list(
  "benefit" = job("benefit", "", simulated_file, 20),
  "with local counts" = job("benefit", audit, simulated_file, 20),
  "--influence" = job("benefit", "influence=true", simulated_file, 20),
  "--backtest" = job("benefit", "backtest=true", simulated_file, 20),
  "--tails heavy" = job("benefit", "tails=heavy", simulated_file, 20),
  "--covariate" = job("benefit", "covariate=age", simulated_covariates, 20),
  "--by" = job("benefit", "by=care", simulated_covariates, 20),
  "as a workbook" = job("benefit", "", simulated_file, 200, "results.xlsx"),
  "many cut-offs" = job("benefit", "", cutoff_review, 20),
  "four tests" = job("benefit", "compare=all", network_review, 20),
  "imperfect reference" = job("benefit", reference, simulated_file, 20),
  "two risk models" = job("benefit", "compare=risk,risk_short", simulated_patients, 2e3),
  "follow-up" = job("benefit", "risk=risk horizon=5", followed_patients, 2e4),
  "accuracy --quadrature 50" = job("accuracy", "quadrature=50", simulated_file, 20),
  "tailor" = job("tailor", audit, simulated_file, 20),
  "counts" = job("counts", "", simulated_patients, 2e5),
  "validate" = job("validate", "risk=risk", simulated_patients, 2e5),
  "published validations" = job("validate", "", simulated_validations, 20),
  "report" = job("report", "", simulated_file, 20, "report.html"),
  "with PNG figures" = job("report", as_png, simulated_file, 20, "report.html"),
  "of two tests" = job("report", "", simulated_pair, 10, "report.html"),
  "of two risk models" = job("report", "", simulated_patients, 2e3, "report.html")
)
not_released <- c(
  "many cut-offs", "four tests", "imperfect reference", "follow-up", "published validations"
)
not_in_packages <- c("as a workbook", "with PNG figures")

# The packages' scripts time a call within a session that has made one already.
fronts <- list(
  program = function(words) program_cpu(program, words),
  r = function(words) package_cpu("Rscript", "bench/fronts/package.R", words),
  python = function(words) package_cpu(Sys.getenv("PYTHON"), "bench/fronts/package.py", words),
  released = function(words) program_cpu(released_program, words)
)
program_cpu <- function(build, words) {
  flags <- sprintf("--%s", sub("=true$", "", words[-(1:3)]))
  measure(build, shQuote(c(words[1:2], "-o", words[3], flags)))[["cpu"]]
}
package_cpu <- function(interpreter, script, words) {
  as.numeric(system2(interpreter, shQuote(c(script, words)), stdout = TRUE))
}

time_job <- function(name, size) {
  job <- jobs[[name]]
  options <- c(strsplit(job$options, " ")[[1]], "threads=1")
  words <- c(job$command, job$input(size), file.path(work, job$output), options)
  turn <- function(with_release) {
    has <- c(TRUE, rep(!name %in% not_in_packages, 2), with_release && !name %in% not_released)
    mapply(function(front, has) if (has) front(words) else NA, fronts, has)
  }
  # The release takes up to a minute, and a long run varies least.
  cpu <- pmin(turn(TRUE), turn(FALSE), na.rm = TRUE)
  data.frame(
    job = name, size, cpu = cpu[["program"]], times_released = cpu[["released"]] / cpu[["program"]],
    r_over_program = cpu[["r"]] / cpu[["program"]],
    python_over_program = cpu[["python"]] / cpu[["program"]]
  )
}

costs <- do.call(rbind, lapply(names(jobs), function(name) {
  rbind(time_job(name, jobs[[name]]$size), time_job(name, 10 * jobs[[name]]$size))
}))
cat("\nCPU seconds on one thread, by the number of studies or patients\n")
print(cbind(costs[1:2], round(costs[-(1:2)], 2)), row.names = FALSE)
means <- sapply(costs[-(1:3)], function(x) geometric_mean(na.omit(x)))
cat("Geometric means:", sprintf("%s %.2f", names(means), means), "\n")
