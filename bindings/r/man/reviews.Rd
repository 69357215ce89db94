\name{reviews}
\docType{data}
\alias{fever}
\alias{centor}
\alias{phq9}
\alias{mammography}
\title{Four published reviews of test accuracy}
\description{
Ear thermometry for fever in children; three or more Centor criteria for streptococcal sore throat;
PHQ-9 of 10 or more for depression in primary care; and screening mammography.
}
\usage{
fever
centor
phq9
mammography
}
\format{One row per study: its label and the counts \code{tp}, \code{fp}, \code{fn} and \code{tn}.}
\source{
\code{fever}: Table 1 of Wynants L, Riley RD, Timmerman D, Van Calster B (2018), \emph{Statistics in
Medicine} 37:2034-2052, from Craig JV and others (2002), \emph{Lancet} 360:603-609.

The others: Tables A2c to A4c of Willis BH, Hyde CJ (2015), \emph{Journal of Clinical Epidemiology}
68:847-854.
}
\examples{
accuracy(mammography)
}
\keyword{datasets}
