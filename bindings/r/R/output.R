# `write` fills a draft, which then takes the place of the file.
replace_whole <- function(write, path, argument, inputs) {
  if (!is_string(path) || !dir.exists(dirname(path))) {
    refuse("`", argument, "` must be the path of a file in a folder that exists")
  }
  if (normalizePath(path, mustWork = FALSE) %in% inputs) {
    refuse("`", argument, "`: ", basename(path), " is an input, and is not written over")
  }
  draft <- tempfile(tmpdir = dirname(path))
  on.exit(unlink(draft))
  if (!write(draft) || !file.rename(draft, path)) stop(path, " could not be written", call. = FALSE)
}

write_bytes <- function(text, path) {
  bytes <- charToRaw(text)
  writeBin(bytes, path)
  file.size(path) == length(bytes)
}

write_whole <- function(text, path, argument, inputs) {
  replace_whole(function(draft) write_bytes(text, draft), path, argument, inputs)
}

is_word_file <- function(path) is_string(path) && endsWith(tolower(path), ".docx")

require_word_packages <- function() {
  for (package in c("rsvg", "zip")) {
    if (!requireNamespace(package, quietly = TRUE)) {
      refuse("a Word file needs two more packages: install.packages(c(\"rsvg\", \"zip\"))")
    }
  }
}

pack_word_file <- function(parts, path) {
  folder <- tempfile()
  on.exit(unlink(folder, recursive = TRUE))
  members <- character()
  for (part in parts) {
    file <- file.path(folder, part$name)
    dir.create(dirname(file), recursive = TRUE, showWarnings = FALSE)
    if (!write_bytes(part$content, file)) {
      return(FALSE)
    }
    if (nzchar(part$png_name)) {
      rsvg::rsvg_png(file, file.path(folder, part$png_name), width = part$png_width)
    }
    members <- c(members, part$name, part$png_name[nzchar(part$png_name)])
  }
  archive <- file.path(normalizePath(dirname(path)), basename(path))
  zip::zip(archive, members, root = folder, compression_level = 3)
  TRUE
}

progress_bar <- function(wanted) {
  width <- 0
  list(
    update = function(line) {
      if (!wanted) {
        return()
      }
      width <<- nchar(line)
      cat("\r", line, sep = "", file = stderr())
    },
    close = function() if (width > 0) cat("\r", strrep(" ", width), "\r", sep = "", file = stderr())
  )
}
