# The core's declaration: for each command, its options by keyword.
declared_options <- function() {
  lapply(.Call(C_options, NULL), function(options) {
    structure(options, names = vapply(options, `[[`, "", "keyword"))
  })
}

# Each argument's items as text, with the names that they have.
as_keywords <- function(options) {
  if (length(options) > 0 && (is.null(names(options)) || !all(nzchar(names(options))))) {
    refuse("every option needs its name")
  }
  unname(Map(function(keyword, value) {
    if (!(is.atomic(value) || is.list(value)) || anyNA(value, recursive = TRUE)) {
      refuse("`", keyword, "` must be numbers or text, with none missing")
    }
    words <- lapply(value, function(x) enc2utf8(as.character(x)))
    labels <- if (is.null(names(words))) character(length(words)) else enc2utf8(names(words))
    if (keyword == "at") labels <- unnumbered(labels, options[["covariate"]])
    list(
      keyword = keyword, names = rep(labels, lengths(words)),
      values = as.character(unlist(words))
    )
  }, names(options), options))
}

# c(cutoff = c(25, 40)) has the names cutoff1 and cutoff2.
unnumbered <- function(labels, covariates) {
  replace(labels, grepl("^cutoff[0-9]+$", labels) & !labels %in% covariates, "cutoff")
}

# R CMD check allows two cores.
default_threads <- function() {
  if (any(nzchar(Sys.getenv(c("_R_CHECK_LIMIT_CORES_", "_R_CHECK_PACKAGE_NAME_"))))) 2
}
