# Files and data frames as the bridge takes them. Only the core interprets their content.
as_tables <- function(items) {
  if (length(items) == 0) refuse("`data` is empty")
  names <- if (length(items) > 1) sprintf("data[[%d]]", seq_along(items)) else "data"
  unname(Map(as_table, items, names))
}

as_table <- function(x, name, is_prior = FALSE) {
  if (is.data.frame(x)) {
    row_names <- attr(x, "row.names")
    has_row_names <- is.character(row_names)
    columns <- c(if (has_row_names) list(enc2utf8(row_names)), frame_columns(x, name))
    return(list(name = name, is_prior = is_prior, columns = columns, has_row_names = has_row_names))
  }
  if (!is_string(x)) refuse("`", name, "` must be a data frame or the path of a file")
  if (!utils::file_test("-f", x)) refuse("`", name, "`: there is no file \"", x, "\"")
  list(name = basename(x), is_prior = is_prior, path = normalizePath(x))
}

frame_columns <- function(frame, name) {
  if (ncol(frame) == 0) refuse("`", name, "` has no columns")
  columns <- lapply(frame, function(column) {
    is_number <- is.numeric(column) || inherits(column, "difftime")
    if (is_number) as.double(column) else enc2utf8(as.character(column))
  })
  if (any(lengths(columns) != nrow(frame))) refuse("`", name, "` has a table within a column")
  columns
}
