# Makes simulated-cutoffs.csv. The marker and every study in it are simulated.
# Run from this folder: Rscript simulated-cutoffs.R
#
# The truth: the marker's logarithm is logistic. In the typical study 20% have the condition, and
# the median is 20 without it and 80 with it, with scales of 0.35 and 0.45. There the best
# cut-off is 24, 31, 39 and 58 at risk thresholds of 0.05, 0.1, 0.2 and 0.5.
set.seed(2019)
usual_cutoffs <- c(10, 15, 20, 25, 30, 35, 40, 60, 70, 80, 100, 120, 150)

simulate_study <- function(number, reported) {
  size <- round(exp(runif(1, log(120), log(900))))
  diseased <- rbinom(1, size, plogis(rnorm(1, qlogis(0.2), 0.5)))
  # Laboratories differ, which moves both groups, and so does the spectrum of patients in each.
  laboratory <- rnorm(1, 0, 0.1)
  marker <- function(n, median, scale) {
    exp(rlogis(n, log(median) + laboratory + rnorm(1, 0, 0.1), scale * exp(rnorm(1, 0, 0.12))))
  }
  ill <- marker(diseased, 80, 0.45)
  well <- marker(size - diseased, 20, 0.35)
  # Most studies report 50, the cut-off of the maker's leaflet.
  leaflet <- if (runif(1) < 0.8) 50
  cutoff <- sort(c(leaflet, sample(usual_cutoffs, reported - length(leaflet))))
  tp <- colSums(outer(ill, cutoff, ">="))
  fp <- colSums(outer(well, cutoff, ">="))
  data.frame(
    study = sprintf("Study %02d", number), cutoff, tp, fp,
    fn = diseased - tp, tn = size - diseased - fp
  )
}
reported <- sample(c(1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10, 12))
studies <- do.call(rbind, Map(simulate_study, seq_along(reported), reported))
write.csv(studies, "simulated-cutoffs.csv", row.names = FALSE, quote = FALSE)
