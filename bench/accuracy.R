# CPU time per bivariate fit of 100 studies. Ours includes reading the file, every interval and the
# output; glmer's is the call alone, in a running R.
reviews <- lapply(1:100, function(seed) cbind(simulate_studies(100, seed), test = seed))
path <- file.path(work, "reviews.csv")
write.csv(do.call(rbind, reviews), path, row.names = FALSE)

glmer_sensitivity <- function(x) {
  long <- with(x, data.frame(
    study, group = rep(c("se", "sp"), each = nrow(x)), right = c(tp, tn), wrong = c(fn, fp)
  ))
  fit <- lme4::glmer(cbind(right, wrong) ~ 0 + group + (0 + group | study), long, binomial)
  plogis(lme4::fixef(fit)[[1]])
}
invisible(glmer_sensitivity(reviews[[1]]))
output <- file.path(work, "accuracy.csv")
arguments <- c("accuracy", shQuote(path), "--threads 1 --format csv")

# Ours fits all the reviews before each tenth of them goes to glmer.
theirs <- numeric(length(reviews))
seconds <- vapply(split(seq_along(reviews), 1:10), function(part) {
  cost <- measure(program, arguments, output)
  time <- system.time(suppressWarnings(
    theirs[part] <<- vapply(reviews[part], glmer_sensitivity, numeric(1))
  ))
  c(cost[["cpu"]] / length(reviews), (time[["user.self"]] + time[["sys.self"]]) / length(part))
}, numeric(2))
our_seconds <- mean(seconds[1, ])
glmer_seconds <- mean(seconds[2, ])
ours <- subset(read.csv(output), quantity == "sensitivity" & scope == "summary")$estimate
cat(sprintf(
  "\nBivariate fit of 100 studies: %.1f ms; glmer %.0f ms; %.0f times (estimates within %.0e)\n",
  1000 * our_seconds, 1000 * glmer_seconds, glmer_seconds / our_seconds, max(abs(ours - theirs))
))
