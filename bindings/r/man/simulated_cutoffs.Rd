\name{simulated_cutoffs}
\docType{data}
\alias{simulated_cutoffs}
\title{A simulated review of a marker with many cut-offs}
\description{
Twenty made-up studies, each with 1 to 12 cut-offs; most report 50. The marker's logarithm is
logistic. In the typical study 20\% have the condition, and the median is 20 without it and 80 with
it, with scales of 0.35 and 0.45.
}
\usage{simulated_cutoffs}
\format{One row per study and cut-off: the study's label, the \code{cutoff}, and the counts
\code{tp}, \code{fp}, \code{fn} and \code{tn}.}
\source{\file{examples/simulated-cutoffs.R} in the project's repository.}
\examples{
accuracy(simulated_cutoffs, at = list(cutoff = c(30, 50)))
}
\keyword{datasets}
