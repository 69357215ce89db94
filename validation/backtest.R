# The back-test on every single-test review in a folder, pooled over their trials.
# Usage: Rscript validation/backtest.R FOLDER [OPTIONS OF metabenefit benefit]
arguments <- commandArgs(trailingOnly = TRUE)

options <- c("--backtest --thresholds 0.1 --ess 400 --format csv", arguments[-1])

backtest <- function(path) {
  output <- suppressWarnings(system2(
    "build/metabenefit",
    c("benefit", shQuote(path), options),
    stdout = TRUE, stderr = FALSE
  ))
  rows <- if (is.null(attr(output, "status"))) read.csv(text = output)
  rows <- rows[startsWith(as.character(rows$quantity), "backtest_"), ]
  trials <- rows$estimate[rows$quantity == "backtest_trials"]
  if (length(trials) != 1 || trials == 0) {
    message("Left out ", basename(path), ": not one test at one cut-off, or no study large enough")
    return(NULL)
  }
  studies <- rows$estimate[rows$quantity == "backtest_studies"]
  cbind(review = basename(path), trials, studies, rows[rows$given != "", ])
}

rows <- do.call(rbind, lapply(list.files(arguments[1], full.names = TRUE), backtest))
reviews <- unique(rows[c("review", "studies", "trials")])
cat(sprintf(
  "%d reviews, %d studies left out, %d trials\n",
  nrow(reviews), sum(reviews$studies), sum(reviews$trials)
))
scores <- xtabs(estimate * trials ~ quantity + given, rows) / sum(reviews$trials)
print(round(scores[, c("conventional", "tailored", "local")], 4))
gain <- 100 * (1 - scores[, "local"] / scores[, "conventional"])
cat(sprintf(
  "Local error below conventional: sensitivity %.0f%%, specificity %.0f%%\n",
  gain[["backtest_error_sensitivity"]], gain[["backtest_error_specificity"]]
))
