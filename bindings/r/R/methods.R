print.metabenefit <- function(x, ...) {
  cat(x$text)
  invisible(x)
}

# The figures and the reports are made when they are first asked for.
`[[.metabenefit` <- function(x, i, ...) {
  if (!is.character(i) || length(i) != 1 || i %in% names(x)) {
    return(NextMethod())
  }
  if (i %in% c("figures", "main_figure")) {
    return(.Call(C_part, .subset2(x, "held"), "drawings")[[i]])
  }
  .Call(C_part, .subset2(x, "held"), i)
}

`$.metabenefit` <- function(x, name) x[[name]]

as.data.frame.metabenefit <- function(x, ...) list2DF(x$table)

print.metabenefit_check <- print.metabenefit

as.data.frame.metabenefit_check <- as.data.frame.metabenefit

summary.metabenefit <- function(object, ...) {
  table <- as.data.frame(object)
  table <- table[table$scope != "study", names(table) != "study"]
  rownames(table) <- NULL
  table
}

tidy.metabenefit <- function(x, studies = FALSE, ...) {
  table <- if (studies) as.data.frame(x) else summary(x)
  renamed(table, c(quantity = "term", lower = "conf.low", upper = "conf.high"))
}

glance.metabenefit <- function(x, ...) {
  if (is.null(x[["overview"]])) {
    refuse("this result was saved without its overview; run its analysis again")
  }
  renamed(list2DF(x$overview), c(studies = "nobs"))
}

renamed <- function(table, new_names) {
  names(table)[match(names(new_names), names(table))] <- new_names
  table
}

as_draws.metabenefit <- function(x, test = NULL, threshold = NULL, ...) { # nolint: object_name.
  fits <- Filter(function(fit) {
    any_threshold <- is.null(threshold) || length(fit$thresholds) == 0
    (is.null(test) || fit$test == test) &&
      (any_threshold || any(abs(fit$thresholds - threshold) < 1e-9))
  }, x$draws)
  if (length(fits) != 1) {
    refuse(length(fits), " Bayesian fits match; name one by `test` and `threshold`")
  }
  parameters <- fits[[1]]$parameters
  chains <- fits[[1]]$chains
  draws <- array(
    unlist(parameters, use.names = FALSE),
    c(chains, length(parameters[[1]]) / chains, length(parameters)),
    list(NULL, NULL, names(parameters))
  )
  posterior::as_draws_array(aperm(draws, c(2, 1, 3)))
}
