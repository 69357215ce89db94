# The data of cutoffs.stan, from a table with study, cutoff, tp, fp, fn and tn.

box_cox <- function(w, lambda) expm1(lambda * w) / lambda

# One group's log likelihood, score and information, for its logit of positives and its log slope.
curve_terms <- function(x, group, lambda) {
  fall <- exp(x[2]) * box_cox(group$w, lambda)
  positive <- plogis(x[1] - fall)
  cells <- pmax(-diff(c(1, positive, 0)), 1e-12)
  by_effect <- -diff(rbind(0, positive * (1 - positive) * cbind(1, -fall), 0))
  list(
    value = sum(group$counts * log(cells)), score = colSums(by_effect * group$counts / cells),
    information = sum(group$counts) * crossprod(by_effect / sqrt(cells))
  )
}

# The mode under a rough prior around `centre`, by Fisher scoring with short steps.
curve_mode <- function(group, lambda, centre) {
  precision <- diag(c(1, 10))
  x <- centre
  for (i in 1:40) {
    at <- curve_terms(x, group, lambda)
    step <- drop(solve(at$information + precision, at$score - precision %*% (x - centre)))
    if (max(abs(step)) < 1e-4) break
    x <- x + step / max(1, 2 * abs(step))
  }
  c(at, list(x = x, penalised = at$value - sum(precision %*% (x - centre)^2) / 2))
}

# Gaussian stand-ins for one group's likelihood in every study, at the likeliest shape.
curve_stand_ins <- function(groups) {
  centre <- c(0, 0)
  modes <- function(lambda) lapply(groups, curve_mode, lambda, centre)
  for (i in 1:3) centre <- rowMeans(sapply(modes(0.01), `[[`, "x"))
  profile <- function(lambda) sum(sapply(modes(lambda), `[[`, "penalised")) - 2 * lambda^2
  lapply(modes(optimize(profile, c(-1, 1.1), maximum = TRUE, tol = 0.005)$maximum), function(at) {
    list(a = at$x + solve(at$information + diag(1e-6, 2), at$score), W = at$information)
  })
}

cutoff_scale <- function(cutoffs, low_is_positive) {
  transform <- if (all(cutoffs > 0)) log else identity
  sign <- if (low_is_positive) -1 else 1
  function(x) sign * (transform(x) - mean(transform(cutoffs))) / sd(transform(cutoffs))
}

cutoffs_data <- function(x, low_is_positive = FALSE) {
  x$w <- cutoff_scale(x$cutoff, low_is_positive)(x$cutoff)
  x$study <- match(x$study, unique(x$study))
  x <- x[order(x$study, x$w), ]
  studies <- unname(split(x, x$study))
  sizes <- t(sapply(studies, function(s) c(min(s$tp + s$fn), min(s$fp + s$tn))))
  a <- matrix(0, length(studies), 5)
  precision <- array(0, c(length(studies), 5, 5))
  a[, 1] <- log((sizes[, 1] + 0.5) / (sizes[, 2] + 0.5))
  precision[, 1, 1] <- 1 / rowSums(1 / (sizes + 0.5))
  for (g in 1:2) {
    fits <- curve_stand_ins(lapply(seq_along(studies), function(j) {
      positives <- studies[[j]][[c("tp", "fp")[g]]]
      list(w = studies[[j]]$w, counts = -diff(c(sizes[j, g], positives, 0)))
    }))
    # Specificity is the share that is not positive.
    sign <- c(if (g == 1) 1 else -1, 1)
    for (j in seq_along(fits)) {
      a[j, g + c(1, 3)] <- sign * fits[[j]]$a
      precision[j, g + c(1, 3), g + c(1, 3)] <- outer(sign, sign) * fits[[j]]$W
    }
  }
  list(
    J = length(studies), N = nrow(x), study = x$study, tp = x$tp, fp = x$fp, w = x$w,
    diseased = sizes[, 1], healthy = sizes[, 2], a = a, W = precision
  )
}
