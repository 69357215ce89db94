# Takes the arguments from the frame of a function of commands.R. The core refuses any `others`.
answer <- function(command, frame, others) {
  named <- mget(setdiff(ls(frame), c("data", "file", "progress")), frame)
  options <- Filter(Negate(is.null), c(named, others))
  argument <- function(name) {
    if (eval(call("missing", as.name(name)), frame)) refuse(command, "() needs its `", name, "`")
    frame[[name]]
  }
  run <- function() run_command(command, argument("data"), options, frame$progress)
  switch(command,
    counts = as.data.frame(run()),
    check = structure(run()[c("text", "table", "notes")], class = "metabenefit_check"),
    report = write_report(argument("data"), argument("file"), options, run),
    run()
  )
}

run_command <- function(command, data, options, progress) {
  if (is.null(options[["threads"]])) options$threads <- default_threads()
  plain <- plain_follow_up(if (is.data.frame(data)) list(data) else as.list(data), options)
  options <- plain$options
  tables <- as_tables(plain$items)
  prior <- options[["prior"]]
  built_in <- declared_options()[[command]][["prior"]]$choices
  if (!is.null(prior) && !is.null(built_in) && !(is_string(prior) && prior %in% built_in)) {
    tables <- c(list(as_table(prior, "prior", is_prior = TRUE)), tables)
    options[["prior"]] <- "table"
  }
  keywords <- as_keywords(options)
  bar <- progress_bar(progress)
  on.exit(bar$close())
  result <- .Call(C_analyse, list(
    command = command, keywords = keywords, tables = tables,
    services = services, progress = bar$update
  ))
  if (!is.null(result$error)) refuse(result$error)
  result$inputs <- as.character(unlist(lapply(tables, `[[`, "path")))
  conclude(structure(result, class = "metabenefit"), options[["save_priors"]])
}

conclude <- function(result, save_priors) {
  for (note in result$notes) message("Note: ", note)
  if (length(result$failures) > 0) {
    cause <- paste(result$failures, collapse = "\n")
    stop(errorCondition(cause, result = result, class = "metabenefit_no_fit"))
  }
  if (!is.null(save_priors)) {
    write_whole(result$priors, save_priors, "save_priors", result$inputs)
  }
  result
}

write_report <- function(data, file, options, run) {
  is_result <- inherits(data, "metabenefit")
  if (is_result && length(options) > 0) {
    refuse("options do not apply to a result that is already made")
  }
  if (is_word_file(file)) require_word_packages()
  result <- if (is_result) data else run()
  content <- if (is_word_file(file)) result$word else result$html
  if (is.null(content)) refuse("this result was saved without that file; run its analysis again")
  write <- if (is_word_file(file)) {
    function(draft) pack_word_file(content, draft)
  } else {
    function(draft) write_bytes(content, draft)
  }
  replace_whole(write, file, "file", result$inputs)
  invisible(result)
}
