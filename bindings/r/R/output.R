write_whole <- function(text, path, argument, inputs) {
  if (!is_string(path) || !dir.exists(dirname(path))) {
    refuse("`", argument, "` must be the path of a file in a folder that exists")
  }
  if (normalizePath(path, mustWork = FALSE) %in% inputs) {
    refuse("`", argument, "`: ", basename(path), " is an input, and is not written over")
  }
  draft <- tempfile(tmpdir = dirname(path))
  on.exit(unlink(draft))
  bytes <- charToRaw(text)
  writeBin(bytes, draft)
  if (file.size(draft) != length(bytes) || !file.rename(draft, path)) {
    stop(path, " could not be written", call. = FALSE)
  }
}

# A bar that appears once a run has lasted a second.
progress_bar <- function(wanted) {
  started <- Sys.time()
  bar <- NULL
  list(
    update = function(done) {
      if (!wanted || difftime(Sys.time(), started, units = "secs") < 1) {
        return()
      }
      if (is.null(bar)) bar <<- utils::txtProgressBar(style = 3, file = stderr())
      utils::setTxtProgressBar(bar, done)
    },
    close = function() if (!is.null(bar)) close(bar)
  )
}
