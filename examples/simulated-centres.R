# Makes simulated-centres.csv. Every patient and centre in it is simulated.
# Run from this folder: Rscript simulated-centres.R
set.seed(2018)
sizes <- c(420, 360, 310, 270, 240, 200, 180, 150, 130, 110, 90, 75, 60, 40, 15)

simulate_centre <- function(number) {
  # Centres differ in case mix, and in a baseline risk that neither model knows of.
  case_mix <- rnorm(1, 0, 0.35)
  baseline <- rnorm(1, 0, 0.35)
  clinical <- rnorm(sizes[number], case_mix)
  marker <- rnorm(sizes[number], case_mix / 2)
  data.frame(
    centre = sprintf("Centre %s", LETTERS[number]),
    disease = rbinom(sizes[number], 1, plogis(-1.7 + baseline + 1.2 * clinical + 1.1 * marker)),
    risk_full = round(plogis(-1.8 + 1.3 * clinical + 1.2 * marker), 3),
    risk_clinical = round(plogis(-1.4 + 1.05 * clinical), 3)
  )
}
patients <- do.call(rbind, lapply(seq_along(sizes), simulate_centre))
write.csv(patients, "simulated-centres.csv", row.names = FALSE, quote = FALSE)
