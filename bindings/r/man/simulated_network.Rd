\name{simulated_network}
\docType{data}
\alias{simulated_network}
\title{A simulated review of five tests}
\description{
Thirty made-up studies, each of one to three tests. In the typical study 20\% have the condition.
There the best test is Marker at thresholds from 0.02 to 0.1, Ultrasound from there to 0.28, and
Rapid test above that. In hospitals the condition is commoner, and every test is less specific.
}
\usage{simulated_network}
\format{One row per study and test: the study's label, the \code{test}, the counts \code{tp},
\code{fp}, \code{fn} and \code{tn}, and the level of \code{care}.}
\source{\file{examples/simulated-network.R} in the project's repository.}
\examples{
benefit(simulated_network, thresholds = 0.2, compare = "all", ess = 500)
}
\keyword{datasets}
