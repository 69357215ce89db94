# The program's CPU time for each feature, on a small input and one ten times as large.
simulated_patients <- function(count) {
  set.seed(count)
  centre <- sample(20, count, replace = TRUE)
  signs <- matrix(rnorm(2 * count), count)
  outcome <- rbinom(count, 1, plogis(-1.5 + rnorm(20, 0, 0.5)[centre] + signs %*% c(1, 0.7)))
  risks <- round(plogis(-1.5 + signs %*% cbind(full = c(1, 0.7), short = c(0.9, 0))), 4)
  path <- file.path(work, sprintf("patients-%d.csv", count))
  table <- data.frame(centre = paste0("C", centre), outcome, risks)
  write.csv(setNames(table, c("centre", "outcome", "risk", "risk_short")), path, row.names = FALSE)
  path
}

simulated_pair <- function(count) {
  path <- file.path(work, sprintf("pair-%d.csv", count))
  tests <- lapply(1:2, function(k) {
    studies <- simulate_studies(count, seed = k)
    transform(studies, test = LETTERS[k], study = paste0(LETTERS[k], study))
  })
  write.csv(do.call(rbind, tests), path, row.names = FALSE)
  path
}

to <- function(name) paste("-o", shQuote(file.path(work, name)))
as_png <- paste("--figures", shQuote(file.path(work, "figures")), "--figure-format png")
jobs <- list(
  "benefit" = list("benefit", simulated_file, 20),
  "benefit --influence" = list("benefit --influence", simulated_file, 20),
  "benefit --backtest" = list("benefit --backtest", simulated_file, 20),
  "benefit, as a workbook" = list(paste("benefit", to("results.xlsx")), simulated_file, 200),
  "accuracy --quadrature 50" = list("accuracy --quadrature 50", simulated_file, 20),
  "report" = list(paste("report", to("report.html")), simulated_file, 20),
  "report, with PNG figures" = list(paste("report", to("report.html"), as_png), simulated_file, 20),
  "report of two tests" = list(paste("report", to("report.html")), simulated_pair, 10),
  "benefit --compare" = list("benefit --compare risk,risk_short", simulated_patients, 2e3),
  "report of two risk models" = list(paste("report", to("report.html")), simulated_patients, 2e3),
  "validate" = list("validate --risk risk", simulated_patients, 2e5)
)

programs <- c(cpu = program, other = other_program[nzchar(other_program)])
costs <- do.call(rbind, lapply(names(jobs), function(name) {
  job <- jobs[[name]]
  do.call(rbind, lapply(job[[3]] * c(1, 10), function(size) {
    arguments <- c(job[[1]], shQuote(job[[2]](size)), "--threads 1")
    data.frame(job = name, size, t(sapply(programs, function(x) measure(x, arguments)[["cpu"]])))
  }))
}))
if (nzchar(other_program)) costs$times <- costs$other / costs$cpu
cat("\nCPU seconds on one thread, by the number of studies or patients\n")
print(format(costs, digits = 2, scientific = FALSE), row.names = FALSE)
