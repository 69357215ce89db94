\name{report}
\alias{report}
\title{Write a report, as a page or for Word}
\description{
From data, it makes every analysis that they and the options allow. From a result, it writes that
one.
}
\usage{
% Written by scripts/r_commands.py; ./dev format renews it.
report(data, file, ..., thresholds = NULL, positive_rate = NULL,
    prevalence = NULL, table = NULL, harm = NULL, focus = NULL,
    by_prevalence = NULL, voi = NULL, prior = NULL, form = NULL, tails = NULL,
    ess = NULL, seed = NULL, at = NULL, audit_cutoff = NULL, customary = NULL,
    curve = NULL, compare = NULL, direct = NULL, quadrature = NULL, sort = NULL,
    group_by = NULL, interval = NULL, level = NULL, bonferroni = NULL,
    exclusion = NULL, backtest = NULL, covariate = NULL, by = NULL, meets = NULL,
    pooling = NULL, reference_sensitivity = NULL,
    reference_specificity = NULL, dependence = NULL, local_reference = NULL,
    tipping = NULL, influence = NULL, certainty = NULL, figure_width = NULL,
    type_size = NULL, greyscale = NULL, centre = NULL, outcome = NULL,
    risk = NULL, marker = NULL, cutoffs = NULL, event = NULL, time = NULL,
    horizon = NULL, censored = NULL, weight = NULL, imputation = NULL,
    risk_unit = NULL, baseline_survival = NULL, centre_name = NULL,
    where = NULL, without = NULL, column = NULL, ignore = NULL, design = NULL,
    repeats = NULL, direction = NULL, decimal = NULL, encoding = NULL,
    sheet = NULL, threads = NULL, save_priors = NULL, progress = interactive())
% End
}
\arguments{
\item{data}{Data as for \code{\link{benefit}}; or a result, which then takes no options.}
\item{file}{The path of the HTML page to write or, if it ends in \file{.docx}, of the Word file,
  which needs the packages \pkg{rsvg} and \pkg{zip}.}
\item{...}{Nothing: the arguments after it need their whole names.}
% Written by scripts/r_commands.py; ./dev format renews it.
\item{certainty}{Your GRADE judgement, as low, sensitivity=moderate or TEST=high; may be several.}
\item{thresholds, positive_rate, prevalence, table, harm, focus, by_prevalence, voi, prior,
form, tails, ess, seed, at, audit_cutoff, customary, curve, compare, direct, quadrature,
sort, group_by, interval, level, bonferroni, exclusion, backtest, covariate, by, meets,
pooling, reference_sensitivity, reference_specificity, dependence, local_reference,
tipping, influence, figure_width, type_size, greyscale, centre, outcome, risk, marker,
cutoffs, event, time, horizon, censored, weight, imputation, risk_unit, baseline_survival,
centre_name, where, without, column, ignore, design, repeats, direction, decimal,
encoding, sheet, threads, save_priors, progress}{See \code{\link{benefit}}.}
% End
}
\value{The \link[=print.metabenefit]{result}, invisibly.}
\examples{
report(fever, tempfile(fileext = ".html"), thresholds = 0.5, certainty = "moderate", ess = 500)
}
