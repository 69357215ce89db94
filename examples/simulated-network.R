# Makes simulated-network.csv. The tests and every study in it are simulated.
# Run from this folder: Rscript simulated-network.R
#
# The truth: in the typical study 20% have the condition, and the tests have the accuracy below.
# There Marker is the best test at thresholds from 0.02 to 0.1, Ultrasound from there to 0.28, and
# Rapid test above that. In hospitals the condition is commoner, and every test is less specific.
set.seed(2018)
tests <- data.frame(
  row.names = c("Marker", "Rapid test", "Symptoms", "Ultrasound", "X-ray"),
  sensitivity = c(0.97, 0.68, 0.78, 0.86, 0.72),
  specificity = c(0.62, 0.975, 0.6, 0.86, 0.84)
)

simulate_study <- function(number, run) {
  shift <- if (number %% 2 == 0) 1 else -1
  size <- round(exp(runif(1, log(150), log(900))))
  diseased <- rbinom(1, size, plogis(rnorm(1, qlogis(0.2) + 0.5 * shift, 0.35)))
  # A study's patients move all its tests alike, and each test departs a little from that.
  rates <- function(typical) plogis(typical + rnorm(1, 0, 0.25) + rnorm(length(run), 0, 0.15))
  tp <- rbinom(length(run), diseased, rates(qlogis(tests[run, "sensitivity"])))
  tn <- rbinom(length(run), size - diseased, rates(qlogis(tests[run, "specificity"]) - 0.2 * shift))
  data.frame(
    study = sprintf("Study %02d", number), test = run,
    tp, fp = size - diseased - tn, fn = diseased - tp, tn,
    care = if (shift > 0) "hospital" else "primary"
  )
}
# No study runs Rapid test with Ultrasound or X-ray, and eight run one test alone.
designs <- list(
  c("Marker", "Ultrasound"), c("Marker", "Rapid test"), c("Ultrasound", "X-ray"),
  c("Rapid test", "Symptoms"), c("Marker", "Symptoms", "Ultrasound"),
  c("Marker", "Ultrasound", "X-ray"), "Marker", "Rapid test", "Ultrasound"
)
runs <- sample(rep(designs, c(5, 5, 4, 3, 3, 2, 3, 3, 2)))
studies <- do.call(rbind, Map(simulate_study, seq_along(runs), runs))
write.csv(studies, "simulated-network.csv", row.names = FALSE, quote = FALSE)
