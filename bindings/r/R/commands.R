# Written by scripts/r_commands.py; ./dev format renews it.

benefit <- function(data, thresholds = NULL, prevalence = NULL, positive_rate = NULL,
    prior = NULL, ..., table = NULL, harm = NULL, focus = NULL, by_prevalence = NULL,
    voi = NULL, form = NULL, tails = NULL, ess = NULL, seed = NULL, at = NULL,
    audit_cutoff = NULL, customary = NULL, curve = NULL, compare = NULL, direct = NULL,
    backtest = NULL, covariate = NULL, by = NULL, reference_sensitivity = NULL,
    reference_specificity = NULL, dependence = NULL, local_reference = NULL,
    tipping = NULL, influence = NULL, figure_width = NULL, type_size = NULL,
    greyscale = NULL, centre = NULL, outcome = NULL, risk = NULL, marker = NULL,
    cutoffs = NULL, event = NULL, time = NULL, horizon = NULL, censored = NULL, weight = NULL,
    imputation = NULL, risk_unit = NULL, baseline_survival = NULL, centre_name = NULL,
    where = NULL, without = NULL, column = NULL, ignore = NULL, design = NULL, repeats = NULL,
    direction = NULL, decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL,
    save_priors = NULL, progress = interactive()) {
  answer("benefit", environment(), list(...))
}

accuracy <- function(data, prevalence = NULL, ..., at = NULL, ess = NULL, seed = NULL,
    compare = NULL, direct = NULL, thresholds = NULL, quadrature = NULL, sort = NULL,
    group_by = NULL, covariate = NULL, by = NULL, reference_sensitivity = NULL,
    reference_specificity = NULL, dependence = NULL, influence = NULL,
    figure_width = NULL, type_size = NULL, greyscale = NULL, centre = NULL, outcome = NULL,
    risk = NULL, marker = NULL, cutoffs = NULL, event = NULL, time = NULL, horizon = NULL,
    censored = NULL, weight = NULL, imputation = NULL, risk_unit = NULL,
    baseline_survival = NULL, centre_name = NULL, where = NULL, without = NULL,
    column = NULL, ignore = NULL, design = NULL, repeats = NULL, direction = NULL,
    decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL, progress = interactive()) {
  answer("accuracy", environment(), list(...))
}

tailor <- function(data, positive_rate = NULL, prevalence = NULL, ..., at = NULL,
    interval = NULL, level = NULL, bonferroni = NULL, exclusion = NULL, thresholds = NULL,
    quadrature = NULL, prior = NULL, form = NULL, tails = NULL, ess = NULL, seed = NULL,
    backtest = NULL, figure_width = NULL, type_size = NULL, greyscale = NULL, centre = NULL,
    outcome = NULL, risk = NULL, marker = NULL, cutoffs = NULL, event = NULL, time = NULL,
    horizon = NULL, censored = NULL, weight = NULL, imputation = NULL, risk_unit = NULL,
    baseline_survival = NULL, centre_name = NULL, where = NULL, without = NULL,
    column = NULL, ignore = NULL, design = NULL, repeats = NULL, direction = NULL,
    decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL, progress = interactive()) {
  answer("tailor", environment(), list(...))
}

validate <- function(data, ..., covariate = NULL, at = NULL, by = NULL, meets = NULL,
    compare = NULL, thresholds = NULL, seed = NULL, pooling = NULL, figure_width = NULL,
    type_size = NULL, greyscale = NULL, centre = NULL, outcome = NULL, risk = NULL,
    marker = NULL, cutoffs = NULL, event = NULL, time = NULL, horizon = NULL, censored = NULL,
    weight = NULL, imputation = NULL, risk_unit = NULL, baseline_survival = NULL,
    centre_name = NULL, where = NULL, without = NULL, column = NULL, ignore = NULL,
    design = NULL, repeats = NULL, direction = NULL, decimal = NULL, encoding = NULL,
    sheet = NULL, threads = NULL, progress = interactive()) {
  answer("validate", environment(), list(...))
}

counts <- function(data, thresholds = NULL, ..., validation = NULL,
    smallest_cell = NULL, centre = NULL, outcome = NULL, risk = NULL, marker = NULL,
    cutoffs = NULL, event = NULL, time = NULL, horizon = NULL, censored = NULL, weight = NULL,
    imputation = NULL, risk_unit = NULL, baseline_survival = NULL, centre_name = NULL,
    where = NULL, without = NULL, column = NULL, ignore = NULL, design = NULL, repeats = NULL,
    direction = NULL, decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL,
    progress = interactive()) {
  answer("counts", environment(), list(...))
}

check <- function(data, ..., covariate = NULL, by = NULL, centre = NULL, outcome = NULL,
    risk = NULL, marker = NULL, cutoffs = NULL, event = NULL, time = NULL, horizon = NULL,
    censored = NULL, weight = NULL, imputation = NULL, risk_unit = NULL,
    baseline_survival = NULL, centre_name = NULL, where = NULL, without = NULL,
    column = NULL, ignore = NULL, design = NULL, repeats = NULL, direction = NULL,
    decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL, progress = interactive()) {
  answer("check", environment(), list(...))
}

report <- function(data, file, ..., thresholds = NULL, positive_rate = NULL,
    prevalence = NULL, table = NULL, harm = NULL, focus = NULL, by_prevalence = NULL,
    voi = NULL, prior = NULL, form = NULL, tails = NULL, ess = NULL, seed = NULL, at = NULL,
    audit_cutoff = NULL, customary = NULL, curve = NULL, compare = NULL, direct = NULL,
    quadrature = NULL, sort = NULL, group_by = NULL, interval = NULL, level = NULL,
    bonferroni = NULL, exclusion = NULL, backtest = NULL, covariate = NULL, by = NULL,
    meets = NULL, pooling = NULL, reference_sensitivity = NULL,
    reference_specificity = NULL, dependence = NULL, local_reference = NULL,
    tipping = NULL, influence = NULL, certainty = NULL, figure_width = NULL,
    type_size = NULL, greyscale = NULL, centre = NULL, outcome = NULL, risk = NULL,
    marker = NULL, cutoffs = NULL, event = NULL, time = NULL, horizon = NULL, censored = NULL,
    weight = NULL, imputation = NULL, risk_unit = NULL, baseline_survival = NULL,
    centre_name = NULL, where = NULL, without = NULL, column = NULL, ignore = NULL,
    design = NULL, repeats = NULL, direction = NULL, decimal = NULL, encoding = NULL,
    sheet = NULL, threads = NULL, save_priors = NULL, progress = interactive()) {
  answer("report", environment(), list(...))
}
