\name{print.metabenefit}
\alias{print.metabenefit}
\alias{summary.metabenefit}
\alias{as.data.frame.metabenefit}
\alias{plot.metabenefit}
\alias{as_draws.metabenefit}
\alias{figure_names}
\alias{tidy.metabenefit}
\alias{glance.metabenefit}
\alias{tidy}
\alias{glance}
\alias{figure_size}
\title{Show, plot and tidy a result}
\description{A result makes its figures and reports when they are first used. \code{saveRDS} keeps it
whole, in its default format, and saves no patient rows.}
\usage{
\method{print}{metabenefit}(x, ...)
\method{summary}{metabenefit}(object, ...)
\method{as.data.frame}{metabenefit}(x, ...)
\method{plot}{metabenefit}(x, which = x$main_figure, ...)
\method{as_draws}{metabenefit}(x, test = NULL, threshold = NULL, ...)
figure_names(x)
figure_size(x, which = x$main_figure)
\method{tidy}{metabenefit}(x, studies = FALSE, ...)
\method{glance}{metabenefit}(x, ...)
}
\arguments{
\item{x, object}{A result of \code{\link{benefit}} or another command.}
\item{which}{One of \code{figure_names(x)}, or its start.}
\item{test, threshold}{Which fit, if there are several.}
\item{studies}{Whether to keep the rows of single studies.}
\item{...}{Unused.}
}
\value{
\code{as.data.frame} gives the results table, with the columns \code{quantity}, \code{test},
\code{threshold}, \code{scope}, \code{study}, \code{given}, \code{estimate}, \code{lower},
\code{upper} and \code{mcse}. Scope \code{"summary"} has credible or confidence intervals, and
\code{"new"} prediction intervals. \code{summary} gives the same without the rows of single studies.

\code{tidy} gives the table with broom's names: \code{term}, \code{conf.low} and \code{conf.high}.
\code{glance} gives one row, with the number of studies or centres as \code{nobs}, and the worst
diagnostics of any Bayesian fits.

\code{plot} gives a ggplot with all that the report's figure has. A forest plot is laid out as in the
report, so its coordinates are not the data's, and its text shrinks to fit the device.
\code{figure_size} gives the width and height in inches that suit a figure.
\code{posterior::as_draws} gives a \code{draws_array}.
}
\examples{
fit <- benefit(fever, thresholds = 1:9 / 10, ess = 1000)
subset(as.data.frame(fit), quantity == "p_useful")
figure_names(fit)
plot(fit) + ggplot2::theme_bw()
head(tidy(fit))
glance(fit)
}
