# Simulated input. Each function but the first writes a file and returns its path.

# Studies from the trivariate model, of 20 to a few thousand patients.
simulate_studies <- function(count, seed = 1) {
  set.seed(seed)
  correlation <- matrix(c(1, 0.1, -0.4, 0.1, 1, -0.4, -0.4, -0.4, 1), 3)
  sds <- c(0.8, 0.6, 0.7)
  logits <- matrix(rnorm(3 * count), count) %*% chol(correlation * outer(sds, sds))
  rates <- plogis(sweep(logits, 2, c(-1, 1.9, 1.4), "+"))
  patients <- pmax(20, round(exp(rnorm(count, 4.9, 1.1))))
  diseased <- rbinom(count, patients, rates[, 1])
  tp <- rbinom(count, diseased, rates[, 2])
  tn <- rbinom(count, patients - diseased, rates[, 3])
  data.frame(
    study = paste0("S", seq_len(count)), tp, fp = patients - diseased - tn, fn = diseased - tp, tn
  )
}

simulated_file <- function(count) {
  path <- file.path(work, sprintf("simulated-%d.csv", count))
  write.csv(simulate_studies(count), path, row.names = FALSE)
  path
}

# With two risk models. Follow-up replaces the outcome by a time, a third of which are censored.
simulated_patients <- function(count, followed = FALSE) {
  set.seed(count)
  centre <- sample(20, count, replace = TRUE)
  signs <- matrix(rnorm(2 * count), count)
  outcome <- rbinom(count, 1, plogis(-1.5 + rnorm(20, 0, 0.5)[centre] + signs %*% c(1, 0.7)))
  risks <- round(plogis(-1.5 + signs %*% cbind(full = c(1, 0.7), short = c(0.9, 0))), 4)
  path <- file.path(work, sprintf("%s-%d.csv", if (followed) "followed" else "patients", count))
  table <- data.frame(centre = paste0("C", centre), outcome, risks)
  names(table)[3:4] <- c("risk", "risk_short")
  if (followed) {
    event <- ifelse(outcome == 1, runif(count, 0, 5), Inf)
    end <- runif(count, 0, 15)
    table$outcome <- as.integer(event < end)
    table$time <- ceiling(100 * pmin(event, end)) / 100
  }
  write.csv(table, path, row.names = FALSE)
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

simulated_covariates <- function(count) {
  path <- file.path(work, sprintf("covariates-%d.csv", count))
  studies <- simulate_studies(count)
  studies$age <- round(rnorm(count, 60, 8))
  studies$care <- rep_len(c("primary", "hospital"), count)
  write.csv(studies, path, row.names = FALSE)
  path
}

simulated_validations <- function(count) {
  set.seed(count)
  path <- file.path(work, sprintf("validations-%d.csv", count))
  n <- round(exp(rnorm(count, 7, 0.8)))
  write.csv(row.names = FALSE, file = path, data.frame(
    study = paste0("S", seq_len(count)), n, events = rbinom(count, n, 0.15),
    expected = round(n * 0.15 * exp(rnorm(count, 0, 0.2))),
    c_statistic = round(plogis(rnorm(count, 1.1, 0.25)), 3)
  ))
  path
}

# A log-logistic marker. Study j reports `reported[j]` of 100 cut-offs.
simulated_cutoffs <- function(reported) {
  set.seed(1)
  review <- do.call(rbind, lapply(seq_along(reported), function(j) {
    x <- rnorm(5, c(-0.9, 4.1, 3.2, -1, -1.1), c(0.6, 0.2, 0.2, 0.15, 0.15))
    ill <- runif(max(40, exp(rnorm(1, 5.5, 0.8)))) < plogis(x[1])
    marker <- exp(ifelse(ill, x[2], x[3]) + exp(ifelse(ill, x[4], x[5])) * rlogis(length(ill)))
    cutoff <- sort(sample(10:109, reported[j]))
    positive <- outer(marker, cutoff, ">=")
    tp <- colSums(positive & ill)
    fp <- colSums(positive & !ill)
    data.frame(study = paste0("S", j), cutoff, tp, fp, fn = sum(ill) - tp, tn = sum(!ill) - fp)
  }))
  path <- file.path(work, sprintf("cutoffs-%d-%d.csv", length(reported), nrow(review)))
  write.csv(review, path, row.names = FALSE)
  path
}

# A sparse network's studies run one to three tests.
simulated_network <- function(tests, studies, complete = FALSE) {
  set.seed(1)
  means <- matrix(rnorm(2 * tests, c(1.7, 1.4), 0.4), 2)
  review <- do.call(rbind, lapply(seq_len(studies), function(j) {
    shared <- rnorm(3, c(-1, 0, 0), c(0.7, 0.5, 0.5))
    patients <- max(30, round(exp(rnorm(1, 5.2, 0.9))))
    ill <- rbinom(1, patients, plogis(shared[1]))
    own <- (j - 1) %% tests + 1
    ran <- if (complete) seq_len(tests) else unique(c(own, sample(tests, sample(0:2, 1))))
    rates <- plogis(means[, ran, drop = FALSE] + shared[2:3] + rnorm(2 * length(ran), 0, 0.35))
    tp <- rbinom(length(ran), ill, rates[1, ])
    tn <- rbinom(length(ran), patients - ill, rates[2, ])
    data.frame(
      study = paste0("S", j), test = paste0("T", ran), tp, fp = patients - ill - tn,
      fn = ill - tp, tn
    )
  }))
  path <- file.path(work, sprintf("network-%d-%d-%d.csv", tests, studies, nrow(review)))
  write.csv(review, path, row.names = FALSE)
  path
}
