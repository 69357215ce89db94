# The page in headless Chromium, for each model at two sizes. Each line is a file, then what is done
# to its controls.
reference <- "reference-sensitivity=0.9 reference-specificity=0.98"
models <- list(
  "one test" = list(simulated_file, 20, ""),
  "with a covariate" = list(simulated_covariates, 20, "covariate=age"),
  "subgroups" = list(simulated_covariates, 20, "by=care"),
  "many cut-offs" = list(function(n) simulated_cutoffs(rep_len(c(1, 3, 5, 9), n)), 20, ""),
  "four tests" = list(function(n) simulated_network(4, n), 20, ""),
  "imperfect reference" = list(simulated_file, 20, reference),
  "one risk model" = list(simulated_patients, 2e3, "test=risk"),
  "two risk models" = list(simulated_patients, 2e3, "")
)
times <- do.call(rbind, lapply(names(models), function(name) {
  model <- models[[name]]
  do.call(rbind, lapply(model[[2]] * c(1, 10), function(size) {
    words <- c("web/bench.js", shQuote(model[[1]](size)), model[[3]])
    found <- jsonlite::fromJSON(system2(Sys.getenv("NODE"), words, stdout = TRUE))
    # The page shows the command that repeats its report.
    command <- sub(" -o .*", "", sub("^\\S+ report \\S+", "", found$command))
    arguments <- c("report", shQuote(model[[1]](size)), command, "--threads 1 --format html")
    cpu <- measure(program, arguments)[["cpu"]]
    data.frame(
      model = name, size, first_ms = found$first, threshold_ms = found$threshold,
      local_ms = found$local, report_ms = found$report,
      report_over_program = round(found$report / 1000 / cpu, 1)
    )
  }))
}))
cat("\nThe page, from an input event to the finished answer or file\n")
print(times, row.names = FALSE)
