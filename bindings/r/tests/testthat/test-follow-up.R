followed <- simulated_follow_up[c("centre", "years", "status", "risk_full")]
counted <- function(data, ...) suppressMessages(counts(data, c(0.1, 0.3), ...))
refused <- function(call, words) expect_error(call, words, class = "metabenefit_input_error")

with_surv <- function(...) {
  skip_if_not_installed("survival")
  frame <- followed[c("centre", "risk_full")]
  frame$course <- survival::Surv(...)
  frame
}

test_that("a Surv column is its time and its status", {
  had_it <- followed$status == 1
  expected <- counted(transform(followed, status = had_it), time = "years", horizon = 5)
  frame <- with_surv(followed$years, had_it)
  expect_identical(counted(frame, horizon = 5), expected)
  expect_identical(counted(frame, horizon = 5, outcome = "course"), expected)
  expect_identical(counted(split(frame, frame$centre), horizon = 5, time = "course"), expected)
  expect_identical(counted(with_surv(followed$years, had_it + 1), horizon = 5), expected)
  refused(counted(frame), "needs `horizon`")
  refused(counted(frame, horizon = 5, event = 0), "one kind of event")
  refused(counted(frame, horizon = 5, censored = 1), "does not apply")

  frame$other <- survival::Surv(followed$years, followed$status > 0)
  refused(counted(frame, horizon = 5), "\"course\", \"other\"; choose one")
  expect_identical(counted(frame, horizon = 5, outcome = "course"), expected)
  expect_identical(counted(frame, horizon = 5, ignore = "other"), expected)
})

test_that("a Surv column is not passed over for a plain outcome", {
  frame <- with_surv(followed$years, followed$status == 1)
  frame$relapsed <- followed$status == 1
  refused(counted(frame, outcome = "relapsed"), "holds censored follow-up")
  refused(counted(frame, outcome = "relapsed", time = "course", horizon = 5), "both")
  expect_false("horizon" %in% names(counted(frame, outcome = "relapsed", ignore = "course")))
})

test_that("states are named by their levels, and only the first level is censoring", {
  frame <- with_surv(followed$years, factor(followed$status, 0:2, c("-", "a, b", "withdrawn")))
  plain <- function(event) counted(followed, horizon = 5, event = event)
  expect_identical(counted(frame, horizon = 5, event = "a, b"), plain(1))
  expect_identical(counted(frame, horizon = 5, event = c("withdrawn", "a, b")), plain(1:2))
  expect_message(counts(frame, horizon = 5, event = "a, b"), "2 = withdrawn.*competing")
  refused(counted(frame, horizon = 5), "\"a, b\", \"withdrawn\"")
  refused(counted(frame, horizon = 5, event = 1), "which states")
  other <- with_surv(followed$years, factor(followed$status, c(0, 2, 1), c("-", "c", "a, b")))
  refused(counted(list(frame, other), horizon = 5, event = "a, b"), "differ")
})

test_that("other kinds of censoring are refused", {
  years <- followed$years
  had_it <- followed$status == 1
  refused(counted(with_surv(years - 1, years, had_it), horizon = 5), "start times")
  refused(counted(with_surv(years, had_it, type = "left"), horizon = 5), "left-censored")
  refused(counted(with_surv(years, years + 1, type = "interval2"), horizon = 5), "interval")
})

test_that("a difftime is a duration in its own units, and a date is none", {
  expected <- counted(followed, horizon = 5, event = 1)
  timed <- function(data, ...) counted(data, time = "years", event = 1, ...)
  weeks <- transform(followed, years = as.difftime(years, units = "weeks"))
  expect_identical(timed(weeks, horizon = 5), expected)
  expect_identical(timed(weeks, horizon = as.difftime(35, units = "days")), expected)
  refused(timed(followed, horizon = as.difftime(5, units = "days")), "must name a difftime")
  days <- weeks
  units(days$years) <- "days"
  refused(timed(list(weeks, days), horizon = 5), "different units")
  dates <- as.Date("2020-01-01") + round(365 * followed$years)
  refused(timed(transform(followed, years = dates), horizon = 5), "is a date")
  refused(timed(transform(followed, years = as.POSIXct(dates)), horizon = 5), "is a date")
})

test_that("mice's long format counts each patient once", {
  copy <- function(number) cbind(.imp = number, .id = seq_len(nrow(followed)), followed)
  long <- do.call(rbind, lapply(0:3, copy))
  long$risk_full[1:50] <- NA
  refused(counted(long, horizon = 5, event = 1), "`imputation = \".imp\"`")
  found <- counted(long, horizon = 5, event = 1, imputation = ".imp")
  expected <- counted(followed, horizon = 5, event = 1)
  numbers <- names(expected) != "weighting"
  expect_equal(found[numbers], expected[numbers], tolerance = 1e-6)
})

test_that("counts can be given back unchanged", {
  rows <- function(command, data, ...) as.data.frame(suppressMessages(command(data, ...)))
  shared <- counted(followed, horizon = 5, event = 1)
  expect_identical(unique(shared$horizon), 5)
  expect_identical(
    rows(benefit, shared, ess = 300),
    rows(benefit, followed, c(0.1, 0.3), horizon = 5, event = 1, ess = 300)
  )
  groups <- suppressMessages(counts(followed, horizon = 5, event = 1, validation = TRUE))
  pooled <- function(...) {
    found <- rows(validate, ...)
    found$estimate[found$scope == "summary" & found$quantity %in% c("c_statistic", "oe_ratio")]
  }
  expect_length(pooled(groups), 2)
  expect_equal(pooled(groups), pooled(followed, horizon = 5, event = 1), tolerance = 0.002)
})

test_that("every figure of a validation, a review and one centre draws", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  fits <- suppressMessages(list(
    validate(simulated_follow_up, horizon = 5, event = 1, compare = "all"),
    validate(simulated_validations, covariate = "mean_age"),
    benefit(subset(simulated_follow_up, centre == "Centre A"),
      horizon = 5, event = 1, compare = "all"
    )
  ))
  expect_identical(
    vapply(fits, `[[`, "", "main_figure"),
    c("calibration-risk-full", "forest-c-statistic", "decision-curve")
  )
  for (fit in fits) {
    for (name in figure_names(fit)) expect_silent(ggplot2::ggplotGrob(plot(fit, name)))
  }
})

test_that("a logarithmic axis keeps its labels beside linear ones", {
  fit <- suppressMessages(validate(simulated_validations, by = "care"))
  layers <- ggplot2::ggplot_build(plot(fit, "validation-subgroups"))$data
  words <- Find(function(layer) "1.25" %in% layer$label, layers)
  ratios <- words[words$y == words$y[words$label == "1.25"], ]
  at <- function(label) ratios$x[ratios$label == label]
  expect_equal(at("1.25") - at("1"), at("1") - at("0.8"), tolerance = 1e-3)
})
