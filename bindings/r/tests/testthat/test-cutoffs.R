rates_at <- function(at) as.data.frame(accuracy(simulated_cutoffs, at = at, ess = 200))

test_that("cut-offs can be named in every usual way", {
  expected <- rates_at("cutoff=25,40")
  expect_true(all(c("[at cutoff=25]", "[at cutoff=40]") %in% expected$test))
  ways <- list(
    list(cutoff = c(25, 40)), c(cutoff = 40, cutoff = 25), c(cutoff = c(25, 40)), c(25, 40)
  )
  for (at in ways) expect_identical(rates_at(at), expected)
  expect_error(rates_at(c(age = 40)), "`at", class = "metabenefit_input_error")
})

test_that("the best cut-off is near the truth, and has draws and figures", {
  page <- tempfile(fileext = ".html")
  fit <- report(simulated_cutoffs, page, thresholds = c(0.1, 0.5), customary = 40, ess = 500)
  best <- subset(summary(fit), quantity == "best_cutoff" & scope == "summary")
  expect_equal(best$estimate, c(31, 58), tolerance = 0.15)
  expect_output(print(fit), "customary cut-off, 40,")

  expect_identical(fit$main_figure, "benefit-by-cutoff")
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  for (name in figure_names(fit)) expect_silent(ggplot2::ggplotGrob(plot(fit, name)))
  # The observed points share their names with the fitted lines, and must not lose their shapes.
  built <- ggplot2::ggplot_build(plot(fit, "fitted-counts"))$data
  shapes <- unlist(lapply(built, `[[`, "shape"))
  expect_equal(sum(shapes %in% c(16, 17)), 2 * nrow(simulated_cutoffs))
  axis <- ggplot2::ggplot_build(plot(fit))$layout$panel_params[[1]]$x
  expect_equal(10^axis$get_breaks(), as.numeric(axis$get_labels()))

  skip_if_not_installed("posterior")
  draws <- posterior::as_draws(fit, threshold = 0.1)
  expect_lt(max(posterior::summarise_draws(draws, "rhat")$rhat), 1.01)
})

test_that("positives need their cut-off", {
  expect_error(benefit(simulated_cutoffs, positive_rate = "10/100"), "`audit_cutoff`")
})

test_that("a frame's marker is counted at the given cut-offs, in the given direction", {
  patients <- data.frame(centre = "A", outcome = c(1, 1, 0, 0), score = c(12, 22, 20, 28))
  table <- suppressMessages(
    counts(patients, marker = "score", cutoffs = c(15, 25), direction = "low")
  )
  expect_equal(table$tp, c(1, 2))
  expect_equal(table$fp, c(0, 1))
})
