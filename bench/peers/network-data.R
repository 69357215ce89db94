# A table with columns study, test, tp, fp, fn and tn, as the data of network.stan.
network_data <- function(review) {
  review <- review[order(match(review$study, review$study)), ]
  study <- match(review$study, unique(review$study))
  test <- match(review$test, sort(unique(review$test)))
  n <- cbind(review$tp + review$fn, review$fp + review$tn)
  by_size <- order(study, -rowSums(n), -n[, 1])
  largest <- by_size[!duplicated(study[by_size])]
  list(
    J = max(study), T = max(test), N = nrow(review), study = study, test = test,
    y = cbind(review$tp, review$tn), n = n, diseased = n[largest, 1], total = rowSums(n)[largest]
  )
}
