\name{check}
\alias{check}
\alias{print.metabenefit_check}
\alias{as.data.frame.metabenefit_check}
\title{See how data are read}
\description{
Shows the shape that was found, each column's role, the columns not used, the rows left out and why,
and the first rows as they were understood. It fits nothing.
}
\usage{
% Written by scripts/r_commands.py; ./dev format renews it.
check(data, ..., covariate = NULL, by = NULL, centre = NULL, outcome = NULL,
    risk = NULL, marker = NULL, cutoffs = NULL, event = NULL, time = NULL,
    horizon = NULL, censored = NULL, weight = NULL, imputation = NULL,
    risk_unit = NULL, baseline_survival = NULL, centre_name = NULL,
    where = NULL, without = NULL, column = NULL, ignore = NULL, design = NULL,
    repeats = NULL, direction = NULL, decimal = NULL, encoding = NULL,
    sheet = NULL, threads = NULL, progress = interactive())
% End
\method{print}{metabenefit_check}(x, ...)
\method{as.data.frame}{metabenefit_check}(x, ...)
}
\arguments{
\item{data}{A data frame, the path of a file, or a list of them.}
\item{x}{A result of \code{check}.}
\item{...}{Unused.}
% Written by scripts/r_commands.py; ./dev format renews it.
\item{covariate, by, centre, outcome, risk, marker, cutoffs, event, time, horizon, censored,
weight, imputation, risk_unit, baseline_survival, centre_name, where, without, column,
ignore, design, repeats, direction, decimal, encoding, sheet, threads, progress}{See \code{\link{benefit}}.}
% End
}
\value{
An object that prints as the program's text, and so holds up to ten rows of any patients.
\code{as.data.frame} gives the columns \code{file}, \code{item}, \code{row}, \code{name} and
\code{value}, with no patient's row.
}
\examples{
check(centor, where = "tp>=50")
}
