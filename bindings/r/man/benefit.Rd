\name{benefit}
\alias{benefit}
\alias{accuracy}
\alias{tailor}
\alias{validate}
\alias{counts}
\title{Will this test or risk model help patients in my setting?}
\description{
\code{benefit} estimates net benefit and the probability that the test is useful: on average, in a
new setting, and in yours. \code{accuracy} pools sensitivity and specificity. \code{tailor} pools
only the studies that could apply to your setting. \code{validate} pools a model's discrimination
and calibration over centres or published validations. \code{counts} turns patient rows into counts that can be shared.
}
\usage{
% Written by scripts/r_commands.py; ./dev format renews it.
benefit(data, thresholds = NULL, prevalence = NULL, positive_rate = NULL,
    prior = NULL, ..., table = NULL, harm = NULL, focus = NULL,
    by_prevalence = NULL, voi = NULL, form = NULL, tails = NULL, ess = NULL,
    seed = NULL, at = NULL, audit_cutoff = NULL, customary = NULL, curve = NULL,
    compare = NULL, direct = NULL, backtest = NULL, covariate = NULL, by = NULL,
    reference_sensitivity = NULL, reference_specificity = NULL,
    dependence = NULL, local_reference = NULL, tipping = NULL, influence = NULL,
    figure_width = NULL, type_size = NULL, greyscale = NULL, centre = NULL,
    outcome = NULL, risk = NULL, marker = NULL, cutoffs = NULL, event = NULL,
    time = NULL, horizon = NULL, censored = NULL, weight = NULL,
    imputation = NULL, risk_unit = NULL, baseline_survival = NULL,
    centre_name = NULL, where = NULL, without = NULL, column = NULL,
    ignore = NULL, design = NULL, repeats = NULL, direction = NULL,
    decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL,
    save_priors = NULL, progress = interactive())
accuracy(data, prevalence = NULL, ..., at = NULL, ess = NULL, seed = NULL,
    compare = NULL, direct = NULL, thresholds = NULL, quadrature = NULL,
    sort = NULL, group_by = NULL, covariate = NULL, by = NULL,
    reference_sensitivity = NULL, reference_specificity = NULL,
    dependence = NULL, influence = NULL, figure_width = NULL, type_size = NULL,
    greyscale = NULL, centre = NULL, outcome = NULL, risk = NULL, marker = NULL,
    cutoffs = NULL, event = NULL, time = NULL, horizon = NULL, censored = NULL,
    weight = NULL, imputation = NULL, risk_unit = NULL,
    baseline_survival = NULL, centre_name = NULL, where = NULL, without = NULL,
    column = NULL, ignore = NULL, design = NULL, repeats = NULL, direction = NULL,
    decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL,
    progress = interactive())
tailor(data, positive_rate = NULL, prevalence = NULL, ..., at = NULL,
    interval = NULL, level = NULL, bonferroni = NULL, exclusion = NULL,
    thresholds = NULL, quadrature = NULL, prior = NULL, form = NULL, tails = NULL,
    ess = NULL, seed = NULL, backtest = NULL, figure_width = NULL,
    type_size = NULL, greyscale = NULL, centre = NULL, outcome = NULL,
    risk = NULL, marker = NULL, cutoffs = NULL, event = NULL, time = NULL,
    horizon = NULL, censored = NULL, weight = NULL, imputation = NULL,
    risk_unit = NULL, baseline_survival = NULL, centre_name = NULL,
    where = NULL, without = NULL, column = NULL, ignore = NULL, design = NULL,
    repeats = NULL, direction = NULL, decimal = NULL, encoding = NULL,
    sheet = NULL, threads = NULL, progress = interactive())
validate(data, ..., covariate = NULL, at = NULL, by = NULL, meets = NULL,
    compare = NULL, thresholds = NULL, seed = NULL, pooling = NULL,
    figure_width = NULL, type_size = NULL, greyscale = NULL, centre = NULL,
    outcome = NULL, risk = NULL, marker = NULL, cutoffs = NULL, event = NULL,
    time = NULL, horizon = NULL, censored = NULL, weight = NULL,
    imputation = NULL, risk_unit = NULL, baseline_survival = NULL,
    centre_name = NULL, where = NULL, without = NULL, column = NULL,
    ignore = NULL, design = NULL, repeats = NULL, direction = NULL,
    decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL,
    progress = interactive())
counts(data, thresholds = NULL, ..., validation = NULL, smallest_cell = NULL,
    centre = NULL, outcome = NULL, risk = NULL, marker = NULL, cutoffs = NULL,
    event = NULL, time = NULL, horizon = NULL, censored = NULL, weight = NULL,
    imputation = NULL, risk_unit = NULL, baseline_survival = NULL,
    centre_name = NULL, where = NULL, without = NULL, column = NULL,
    ignore = NULL, design = NULL, repeats = NULL, direction = NULL,
    decimal = NULL, encoding = NULL, sheet = NULL, threads = NULL,
    progress = interactive())
% End
}
\arguments{
\item{data}{A data frame, the path of a file (text, workbook, Stata, SPSS or RevMan), or a list of them.
It holds studies (\code{tp}, \code{fp}, \code{fn}, \code{tn}, at one or several values of
\code{cutoff}), counts by \code{risk_threshold}, or patients (centre, outcome, and risks or a
\code{marker}). \code{validate} also takes published validations, such as
\code{\link{simulated_validations}}, and the risk groups of \code{counts(validation = TRUE)}.
Row names label the studies, unless a column does.}
\item{...}{Nothing: the arguments after it need their whole names.}
% Written by scripts/r_commands.py; ./dev format renews it.
\item{thresholds}{In \code{benefit}: Risk thresholds, as 0.2,0.5 or 0.05:0.5:0.01 (default: the whole curve).

In \code{accuracy}, \code{tailor}: For a risk model: the risks from which a patient counts as positive.

In \code{validate}: At which to judge recalibration (default 0.01:0.50:0.01).

In \code{counts}: Risk thresholds (default 0.01:0.50:0.01, and lower if the outcome is rare).}
\item{positive_rate}{In \code{benefit}: The share of your tests that are positive: 7/83, 0.03:0.2 or 8\%; in a comparison, TEST=7/83.

In \code{tailor}: The share of your tests that are positive: 7/83, 0.03:0.2 or 8\%.}
\item{prevalence}{In \code{benefit}: Yours, as 5/45 or 1\%:10\%; or known values, as 0.15,0.35.

In \code{accuracy}: Give predictive values at these prevalences, as 0.15, 15\% or 28/124.

In \code{tailor}: The prevalence in your setting: 5/45, 1\%:10\% or 15\%.}
\item{table}{Your setting's own two-by-two table; in a comparison, TEST=TP,FP,FN,TN.}
\item{harm}{The test's own cost per patient, in true positives; may be several.}
\item{focus}{The threshold that figures and words dwell on (default: an example threshold).}
\item{by_prevalence}{Show at which prevalences the test is useful.}
\item{voi}{Give the value of more information.}
\item{prior}{weak (the default), wishart, or a prior file.}
\item{form}{accuracy (the default), or predictive: positive rate, PPV and NPV.}
\item{tails}{Between settings: normal (the default) or heavy.}
\item{ess}{In \code{benefit}, \code{tailor}: Sample until every parameter has this effective sample size.

In \code{accuracy}: With many cut-offs or an imperfect reference: sample to this effective size.}
\item{seed}{In \code{benefit}, \code{tailor}, \code{validate}: Seed of the random numbers (default 1).

In \code{accuracy}: In the same cases: seed of the random numbers (default 1).}
\item{at}{In \code{benefit}, \code{accuracy}, \code{validate}: Predict at cut-offs, as cutoff=25,40, or at a covariate's value; may be several.

In \code{tailor}: With many cut-offs: the one that your setting uses, as cutoff=40.}
\item{audit_cutoff}{The cut-off at which your positives were counted (default: the one named).}
\item{customary}{The cut-off now in use (default: the one that most studies report).}
\item{curve}{A risk model's thresholds: separate (the default), or joint in one smooth fit.}
\item{compare}{In \code{benefit}, \code{accuracy}: Compare these tests or models, or all, in one joint model.

In \code{validate}: Compare these risk models, or all, on the same patients.}
\item{direct}{Compare on head-to-head studies alone.}
\item{backtest}{Check on these studies how well local, tailored or all-cut-off estimates predict.}
\item{covariate}{Explain differences between settings by this column; may be several.}
\item{by}{Analyse each subgroup on its own.}
\item{reference_sensitivity}{Of an imperfect reference standard: 0.6:0.85, 43/50 or 80\%; may be several.}
\item{reference_specificity}{The same for its specificity; either is 100\% unless stated.}
\item{dependence}{How far test and reference err together, from 0 (the default) to 1, or a range.}
\item{local_reference}{The kind of reference with which your own patients were verified.}
\item{tipping}{Show how poor the reference standard would have to be to change the verdict.}
\item{influence}{Leave out each study in turn.}
\item{figure_width}{The width of every figure in millimetres, as 85 or 180.}
\item{type_size}{The size of the figures' labels in points (default 9).}
\item{greyscale}{Draw figures without colour.}
\item{centre}{Patient rows: the column of the centre.}
\item{outcome}{Patient rows: the column of the outcome.}
\item{risk}{Patient rows: a column of predicted risks or binary results; may be several.}
\item{marker}{Patient rows: a column of measurements or scores, to count at cut-offs; may be several.}
\item{cutoffs}{Patient rows: a marker's cut-offs, as 10,20 or 5:100:5 (default: round ones).}
\item{event}{Patient rows: the outcomes that are the event, if not 1, yes or true.}
\item{time}{Patient rows: the column of follow-up times; the outcome is then the status.}
\item{horizon}{Patient rows: the time by which the event is predicted, in the unit of follow-up.}
\item{censored}{Patient rows: the statuses for censoring, if not 0; any others compete with the event.}
\item{weight}{Patient rows: the column of sampling weights.}
\item{imputation}{Patient rows: the column that numbers stacked imputed copies.}
\item{risk_unit}{Patient rows: probability, percent, logit (a linear predictor) or survival (1 - risk).}
\item{baseline_survival}{Patient rows: risks are 1 - S^exp(x), from a Cox model's linear predictor x.}
\item{centre_name}{Patient rows: the centre of a file that has no column for it.}
\item{where}{Keep only rows with COLUMN=VALUE, or !=, <, <=, > or >=; may be several.}
\item{without}{Leave out this study or centre; may be several.}
\item{column}{Say which column has a role, as in tp=hits; may be several.}
\item{ignore}{Give this column no role, whatever its name; may be several.}
\item{design}{Say that a design is cohort or case-control; may be several.}
\item{repeats}{Rows with the same label are different patients.}
\item{direction}{high or low: which results are positive, if the counts do not show it.}
\item{decimal}{point or comma: the decimal mark, if 1.234 or 1,234 is ambiguous.}
\item{encoding}{Of a text, Stata or SPSS file, if its labels come out wrong.}
\item{sheet}{Of a workbook: its name or number.}
\item{threads}{Threads to use (default: every core). Results do not depend on it.}
\item{save_priors}{Save the posterior as a prior file for a later study.}
\item{progress}{Whether to show a bar once a run has lasted a second.}
\item{quadrature}{Gauss-Hermite points (default 1, the Laplace approximation).}
\item{sort}{Sort forest plots by a column, or by sensitivity, specificity, patients or prevalence.}
\item{group_by}{Group forest plots by a column, and overlay its subgroups in the ROC plot.}
\item{interval}{For rates given as counts: wilson (the default) or clopper-pearson.}
\item{level}{Of those intervals (default 99\%).}
\item{bonferroni}{Make the two intervals hold together at that level.}
\item{exclusion}{Exclude a study whose compatibility is below this (default 0.025).}
\item{meets}{What a new centre should meet, as c=0.75 or slope=0.9:1.1; may be several.}
\item{pooling}{Published validations: bayes (the default), or reml with Hartung-Knapp intervals.}
\item{validation}{Write the risk groups that validate needs, in place of counts by threshold.}
\item{smallest_cell}{The fewest patients in a risk group (default 5).}
% End
}
\section{Many cut-offs}{
Where a study has several cut-offs, one model fits them all, and \code{benefit} finds the best one
for each threshold. \code{at = list(cutoff = c(25, 40))}, or just \code{at = c(25, 40)}, gives the
results at those cut-offs, in rows whose \code{test} ends in \code{[at cutoff=25]}. Your own positives
belong to \code{audit_cutoff}. \code{curve = "joint"} fits all thresholds of a risk model in the same
way.
}
\section{Several tests}{
\code{compare = "all"}, or \code{compare = c("A", "B", "C")}, ranks tests or risk models in one joint
model, and \code{direct = TRUE} uses head-to-head studies alone. Your own counts then name their
test, as in \code{positive_rate = c(A = "120/400")} or \code{table = list(A = c(40, 80, 5, 275))}, and
so can a harm: \code{harm = c(A = 0.01, B = 0.002)}.
}
\section{An imperfect reference standard}{
\code{reference_sensitivity} and \code{reference_specificity} take a value, a range such as
\code{"0.6:0.85"}, or counts such as \code{"43/50"}. With a column \code{reference}, name each kind, as in
\code{c(culture = "0.6:0.85", biopsy = "0.95")}. Results are then for the true condition, and
quantities that start with \code{perfect_} are those for a perfect reference. \code{tipping = TRUE}
shows how poor the reference would have to be to change the verdict. See
\code{\link{simulated_reference}}.
}
\section{Follow-up, weights and imputations}{
\code{horizon} is the time by which the model predicts the event. \code{time} names the column of
follow-up, and the outcome is then the status at its end: 0 is censored, \code{event} says which
values are the event, and any others compete with it.

A \code{Surv} column gives both time and status. If there are several, name one with \code{outcome}.
It must be right-censored; with a factor for its status, \code{event} names one or more levels. A
\code{difftime} column is read in its own units, and \code{horizon} may be a \code{difftime} if
\code{time} names such a column. Dates are refused: subtract the date of the prediction.

\code{weight} names a column of sampling weights. \code{imputation} names the column that numbers
stacked imputed copies, which is \code{".imp"} in mice's long format. A linear predictor needs
\code{risk_unit = "logit"} or, from a Cox model, \code{baseline_survival}.
}
\section{One centre}{
With a single centre or study, \code{benefit} gives its decision curve with intervals. That tells
nothing of other settings, so there is no prediction and no verdict.
}
\section{Giving values}{
Give counts and ranges as text, \code{"5/45"} or \code{"0.01:0.1"}. A number, \code{5/45} included,
is taken as known exactly. Give several values as a vector, and NAME=VALUE as text or a named
vector, as in \code{where = c(cutoff = 25)}. An option that only switches something on takes
\code{TRUE}. A file of priors may also be a data frame. The seed is not R's.
}
\value{
\code{counts} returns a data frame, which can be given back as \code{data}, and the others a \link[=print.metabenefit]{result}. Bad input
raises an error of class \code{metabenefit_input_error}. A fit that is not to be trusted raises
\code{metabenefit_no_fit}, whose \code{result} holds the other fits. Each row that was left out is
named in a message and in the result's \code{notes}.
}
\references{
Wynants L, Riley RD, Timmerman D, Van Calster B (2018). \emph{Statistics in Medicine} 37:2034-2052.

Willis BH, Hyde CJ (2015). \emph{Journal of Clinical Epidemiology} 68:847-854.
}
\examples{
benefit(fever, thresholds = c(0.2, 0.5), ess = 1000)
accuracy(phq9, prevalence = 0.05)
tailor(centor, positive_rate = "7/83", prevalence = "5/45", ess = 1000)

best <- benefit(simulated_cutoffs, thresholds = c(0.1, 0.3), ess = 500)
subset(summary(best), quantity == "best_cutoff")

ranked <- benefit(simulated_network, 0.2, positive_rate = c(Marker = "180/400"), compare = "all",
                  ess = 500)
subset(summary(ranked), quantity == "p_best" & given == "local")

patients <- data.frame(centre = rep(1:6, each = 100), risk = runif(600))
patients$outcome <- rbinom(600, 1, patients$risk)
counts(patients, thresholds = 0.3)
validate(patients, thresholds = 0.3)

shared <- counts(simulated_follow_up, 0.2, risk = "risk_full", horizon = 5, event = 1)
benefit(shared, ess = 500)
}
