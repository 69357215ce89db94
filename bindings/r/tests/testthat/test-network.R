ranked <- function(..., data = simulated_network) {
  suppressMessages(benefit(data, thresholds = c(0.05, 0.4), ess = 200, ...))
}

test_that("local counts and harms name their test in every usual way", {
  rows <- function(...) as.data.frame(ranked(compare = c("Marker", "Rapid test"), ...))
  expected <- rows(positive_rate = "Rapid test=40/400", harm = "Marker=0.01")
  expect_true("local" %in% expected$given)
  expect_identical(
    rows(positive_rate = c("Rapid test" = "40/400"), harm = c(Marker = 0.01)), expected
  )
  expected <- rows(table = "Marker=40,130,2,228", direct = TRUE)
  expect_identical(rows(table = list(Marker = c(40, 130, 2, 228)), direct = TRUE), expected)
  expect_identical(rows(table = c(Marker = "40,130,2,228"), direct = TRUE), expected)
  expect_error(rows(positive_rate = c(CT = "40/400")), "CT", class = "metabenefit_input_error")
})

test_that("the best test depends on the threshold, and every figure draws", {
  fit <- ranked(compare = "all", by_prevalence = TRUE)
  best <- subset(summary(fit), quantity == "p_best" & estimate > 0.5)
  expect_setequal(paste(best$threshold, best$test), c("0.05 Marker", "0.4 Rapid test"))
  expect_identical(fit$main_figure, "comparison")
  expect_setequal(figure_names(fit), c("comparison", "best-choice", "joint-roc", "network"))
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  for (name in figure_names(fit)) expect_silent(ggplot2::ggplotGrob(plot(fit, name)))
})

test_that("posterior takes parameters that are named by test", {
  skip_if_not_installed("posterior")
  draws <- posterior::as_draws(ranked(compare = "all"))
  table <- posterior::summarise_draws(draws, "rhat")
  expect_true(any(grepl("[Rapid test]", table$variable, fixed = TRUE)))
  expect_lt(max(table$rhat), 1.02)
})
