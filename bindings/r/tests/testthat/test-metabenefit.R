fit <- benefit(fever, thresholds = c(0.2, 0.5), prevalence = 0.5, ess = 1000)
table_of <- function(...) as.data.frame(accuracy(...))

test_that("tailoring gives Table 1 of Willis and Hyde", {
  result <- tailor(centor, positive_rate = "7/83", prevalence = "5/45", ess = 1000)
  ppv <- subset(summary(result), quantity == "ppv" & given != "local")
  expect_equal(round(ppv$estimate, 2), c(0.23, 0.38))
  expect_output(print(result), "tailored", ignore.case = TRUE)
})

test_that("frames and files agree", {
  path <- tempfile(fileext = ".csv")
  utils::write.csv2(centor, path, row.names = FALSE)
  expect_identical(table_of(path), table_of(centor))
  expect_identical(table_of(transform(centor, study = factor(study))), table_of(centor))
})

test_that("text is decoded as told", {
  path <- tempfile(fileext = ".csv")
  writeBin(charToRaw("study,tp,fp,fn,tn\nM\xfcller,9,2,3,40\nB,20,5,4,31\n"), path)
  expect_error(accuracy(path, encoding = "UTF-8"), "`encoding`", class = "metabenefit_input_error")
  expect_true("M\u044cller" %in% suppressMessages(table_of(path, encoding = "CP1251"))$study)
})

test_that("errors name the argument, row and column", {
  expect_error(benefit(fever, 1.5), "`thresholds`", class = "metabenefit_input_error")
  expect_error(benefit(fever, positive_rate = "9/3"), "`positive_rate`")
  expect_error(benefit(fever, prior = "flat"), "`prior`")
  expect_error(accuracy(fever, voi = TRUE), "`voi` does not apply")
  expect_error(report(fever), "needs its `file`", class = "metabenefit_input_error")
  expect_error(benefit(transform(fever, fp = replace(fp, 3, -1))), "row 3.*fp")
})

test_that("each command is a function with each of the core's options as an argument", {
  declared <- declared_options()
  for (command in names(declared)) {
    named <- names(formals(getExportedValue("metabenefit", command)))
    options <- setdiff(named, c("data", "file", "...", "progress"))
    expect_setequal(options, names(declared[[command]]))
  }
})

test_that("tidy and glance follow broom", {
  tidied <- generics::tidy(fit)
  expect_identical(tidied$conf.low, summary(fit)$lower)
  expect_true("p_useful" %in% tidied$term)
  expect_equal(nrow(tidy(fit, studies = TRUE)), nrow(as.data.frame(fit)))
  overview <- glance(fit)
  expect_equal(unlist(overview[c("nobs", "bayesian_fits", "failed_fits")]), c(11, 1, 0),
               ignore_attr = TRUE)
  expect_gte(overview$min_ess_bulk, 1000)
  expect_true(is.na(glance(accuracy(fever))$max_rhat))
})

test_that("row names label the studies", {
  expect_identical(table_of(data.frame(fever[-1], row.names = fever$study)), table_of(fever))
})

test_that("messages spell options as R does, and leave labels alone", {
  patients <- data.frame(centre = "A", outcome = 0:1, risk = c(20, 60))
  expect_error(counts(patients), "add `risk_unit = \"percent\"` or")
  expect_error(accuracy(fever, threads = 0), "`threads`")
  expect_message(accuracy(rbind(fever, list("--sheet", 0, 0, 0, 0))), "\"--sheet\"")
})

test_that("counts keep their pairing through a data frame", {
  patients <- data.frame(centre = "A", outcome = 0:1, risk_a = c(0.1, 0.6), risk_b = c(0.4, 0.5))
  shared <- suppressMessages(counts(patients, thresholds = 0.3))
  expect_identical(shared$pairing[1], "vs risk_b (1 0 0 1 / 0 0 0 0)")
  expect_equal(counts(shared), shared, ignore_attr = TRUE)
})

test_that("only options of the form NAME=VALUE use a vector's names", {
  without <- function(x) suppressMessages(table_of(fever, without = x, influence = FALSE))
  expect_identical(without(c(first = "Brennan")), without("Brennan"))
})

test_that("named values select rows", {
  halves <- transform(centor, half = rep(1:2, 6))
  expect_identical(
    suppressMessages(table_of(halves, where = c(half = 2))), table_of(halves[halves$half == 2, ])
  )
})

test_that("posterior reads the draws, chain by chain", {
  skip_if_not_installed("posterior")
  draws <- posterior::as_draws(fit)
  expect_equal(posterior::nchains(draws), 16)
  expect_lt(max(posterior::summarise_draws(draws, "rhat")$rhat), 1.01)
})

test_that("the plot shows the table, also after saving", {
  path <- tempfile()
  saveRDS(fit, path)
  drawn <- lapply(ggplot2::ggplot_build(plot(readRDS(path)))$data, `[[`, "y")
  rows <- subset(summary(fit), quantity == "net_benefit" & scope == "summary" & given == "")
  expect_true(list(rows$estimate) %in% drawn)
})

texts_in <- function(grob) {
  if (inherits(grob, "text")) {
    return(as.character(grob$label))
  }
  parts <- unclass(grob)
  unlist(lapply(c(parts$grobs, parts$children, parts[names(parts) == "text"]), texts_in))
}

test_that("every figure has all the words and numbers of the report's", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  words_of <- function(text) unique(unlist(strsplit(plain_marks(text), "\\s+")))
  page <- tempfile(fileext = ".html")
  results <- list(
    report(centor, page, positive_rate = "7/83", prevalence = "5/45", ess = 500),
    validate(simulated_validations), accuracy(simulated_cutoffs, ess = 200)
  )
  for (result in results) {
    for (name in figure_names(result)) {
      svg <- sub(paste0("(?s).*?data-name=\"", name, "\"(.*?)</svg>.*"), "\\1", result$html,
                 perl = TRUE)
      shown <- regmatches(svg, gregexpr("[^>]*(?=</text>|</desc>)", svg, perl = TRUE))[[1]]
      expect_silent(drawn <- ggplot2::ggplotGrob(plot(result, name)))
      wanted <- grep("&#", words_of(shown), value = TRUE, invert = TRUE)
      expect_identical(setdiff(wanted, words_of(texts_in(drawn))), character(), label = name)
    }
  }
})

test_that("a report is never written over its input", {
  path <- tempfile(fileext = ".csv")
  utils::write.csv(fever, path, row.names = FALSE)
  page <- tempfile(fileext = ".html")
  result <- report(accuracy(path), page)
  expect_match(paste(readLines(page), collapse = ""), "<svg")
  expect_error(report(result, path), "is an input")
  expect_identical(utils::read.csv(path), fever)
})

test_that("a long run shows its progress, and can be stopped", {
  shown <- utils::capture.output(type = "message", {
    setTimeLimit(elapsed = 1.6, transient = TRUE)
    expect_error(benefit(mammography, ess = 1e6, threads = 1, progress = TRUE), "time limit")
    setTimeLimit()
  })
  expect_match(paste(shown, collapse = ""), "Fitting \\[")
})

test_that("a frame past the limit is refused before its rows are read", {
  risks <- stats::setNames(rep(list(rep(2, 30001)), 1000), paste0("risk_", 1:1000))
  patients <- cbind(list2DF(risks), centre = "A", outcome = 1)
  expect_error(validate(patients), "above the limit of 30,000,000")
})

test_that("check shows what the options of reading did", {
  studies <- transform(centor, year = 2001:2012, design = c("ward", "clinic"), test = "A")
  seen <- suppressMessages(check(
    studies,
    where = "year>=2010", design = c(ward = "cohort", clinic = "case-control"), ignore = "test"
  ))
  table <- as.data.frame(seen)
  expect_equal(table$value[table$item == "rows_used"], "3")
  expect_equal(table$value[table$item == "column" & table$name == "tp"], "tp")
  expect_false(table$value[table$item == "column" & table$name == "test"] == "test")
  expect_output(print(seen), "case-control")
})
