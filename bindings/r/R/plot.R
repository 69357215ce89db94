figure_names <- function(x) as.character(names(x$figures))

chosen_figure <- function(x, which) {
  names <- figure_names(x)
  chosen <- if (is_string(which)) c(intersect(which, names), names[startsWith(names, which)])
  if (length(chosen) == 0) refuse("`which` must be one of: ", toString(names))
  x$figures[[chosen[1]]]
}

figure_size <- function(x, which = x$main_figure) {
  figure <- chosen_figure(x, which)
  drawing <- figure$drawing
  if (!is.null(drawing)) {
    return(c(width = drawing$width, height = drawing$height) * drawing$scale / 96 + c(0.2, 1))
  }
  rows <- ceiling(length(figure$panels) / figure$columns)
  c(width = max(7, 2.4 * figure$columns), height = if (rows > 2) 2 + 1.8 * rows else 5 + 1.5 * rows)
}

plot.metabenefit <- function(x, which = x$main_figure, ...) {
  figure <- chosen_figure(x, which)
  size <- if (isTRUE(figure$type_size > 0)) figure$type_size / 0.8 else 11
  drawn <- if (is.null(figure$drawing)) plot_panels(figure, size) else plot_drawing(figure$drawing)
  caption <- paste(strwrap(plain_marks(figure$caption), 105 * 11 / size), collapse = "\n")
  drawn + ggplot2::labs(title = plain_marks(figure$title), caption = caption) +
    ggplot2::theme(
      plot.title.position = "plot", plot.caption.position = "plot",
      plot.caption = ggplot2::element_text(hjust = 0)
    )
}

plot_panels <- function(figure, size) {
  panels <- figure$panels
  layers <- unlist(lapply(seq_along(panels), function(number) {
    lapply(panels[[number]]$layers, describe_layer, panels[[number]], number)
  }), recursive = FALSE)
  layers <- Filter(function(layer) nrow(layer$data) > 0, layers)
  ggplot2::ggplot() +
    lapply(layers, as_geom) +
    legend_scales(layers) +
    panel_layout(panels, figure$columns) +
    ggplot2::theme_minimal(size) +
    ggplot2::theme(
      legend.position = "bottom", legend.direction = "vertical", plot.background = paper(),
      panel.grid.minor = ggplot2::element_blank(), plot.margin = ggplot2::margin(6, 14, 6, 6),
      panel.spacing = ggplot2::unit(if (length(panels) > 8) 0.5 else 1.5, "lines")
    ) +
    if (length(panels[[1]]$x$ticks[[1]]) == 0) ggplot2::theme(panel.grid = ggplot2::element_blank())
}

# Without it a saved plot is transparent, and its text is lost on a dark page.
paper <- function() ggplot2::element_rect(fill = "white", colour = NA)

# R's pdf device has no dash, minus sign or curly quotes, and prints dots for them.
plain_marks <- function(text) gsub("[\u2013\u2212]", "-", gsub("[\u201c\u201d]", "\"", text))

millimetres <- function(pixels) pixels * 25.4 / 96

# Facets cannot each have limits of their own, so the data are cut to the panel's ranges.
cut_to_panel <- function(data, mark, panel) {
  axes <- intersect(names(data), c("x", "y", "x2", "y2"))
  clamp <- function(data) {
    for (axis in axes) {
      ends <- range(panel[[substr(axis, 1, 1)]]$range)
      data[[axis]] <- pmin(pmax(data[[axis]], ends[1]), ends[2])
    }
    data
  }
  outside <- function(data) rowSums(abs(clamp(data)[axes] - data[axes]) > 1e-9, na.rm = TRUE) > 0
  if (mark %in% c("line", "band", "polygon") && nrow(data) > 1) {
    leaving <- which(outside(data)[-1] | outside(data)[-nrow(data)])
    at <- sort(c(seq_len(nrow(data)), outer(1:99 / 100, leaving, `+`)))
    data <- list2DF(lapply(data[axes], function(values) {
      ifelse(at %% 1 == 0, values[at], values[at] + at %% 1 * (values[at + 1] - values[at]))
    }))
  }
  if (mark %in% c("line", "point")) data$y[outside(data)] <- NA
  if (mark == "line" && sum(!is.na(data$y)) < 2) data[0, ] else clamp(data)
}

describe_layer <- function(layer, panel, number) {
  layer$name <- plain_marks(layer$name)
  mark <- c("line", "band", "polygon", "point", "segment", "tile", "text")[layer$mark]
  data <- list2DF(Filter(length, layer[c("x", "y", "x2", "y2", "labels")]))
  if (nrow(data) > 0) data <- cut_to_panel(data, mark, panel)
  data$panel <- rep(number, nrow(data))
  data$series <- rep(layer$name, nrow(data))
  is_area <- mark %in% c("band", "polygon", "tile")
  strokes <- c("solid", "dashed", "dotted")
  look <- list(
    colour = layer$colour, shape = if (mark == "point") c(16, 1, 17, 18, 15)[layer$shape] else NA,
    linetype = if (mark == "point") "blank" else strokes[layer$stroke]
  )
  list(
    mark = mark, name = layer$name, data = data,
    opacity = if (mark == "point") max(layer$opacity, 0.75) else layer$opacity,
    size = millimetres(if (length(layer$sizes) > 0) layer$sizes else layer$size),
    look = if (is_area) list(fill = layer$colour) else look
  )
}

as_geom <- function(layer) {
  aes <- ggplot2::aes
  pen <- list(linewidth = 1.3 * layer$size[1])
  parts <- switch(layer$mark,
    line = list(ggplot2::geom_path, aes(.data$x, .data$y), pen),
    band = list(ggplot2::geom_ribbon, aes(.data$x, ymin = .data$y, ymax = .data$y2), NULL),
    polygon = list(ggplot2::geom_polygon, aes(.data$x, .data$y), NULL),
    point = list(ggplot2::geom_point, aes(.data$x, .data$y), list(size = 2.4 * layer$size)),
    segment = list(
      ggplot2::geom_segment, aes(.data$x, .data$y, xend = .data$x2, yend = .data$y2), pen
    ),
    tile = list(
      ggplot2::geom_rect, aes(xmin = .data$x, xmax = .data$x2, ymin = .data$y, ymax = .data$y2),
      NULL
    ),
    text = list(ggplot2::geom_text, aes(.data$x, .data$y, label = .data$labels), list(size = 3))
  )
  unused <- switch(layer$mark, point = "linetype", text = c("shape", "linetype"), "shape")
  look <- layer$look[setdiff(names(layer$look), unused)]
  mapping <- parts[[2]]
  if (nzchar(layer$name)) {
    for (aesthetic in names(look)) mapping[[aesthetic]] <- aes(.data$series)[[1]]
    look <- NULL
  }
  do.call(parts[[1]], c(
    list(mapping = mapping, data = layer$data, alpha = layer$opacity, na.rm = TRUE),
    parts[[3]], look
  ))
}

legend_scales <- function(layers) {
  layers <- Filter(function(layer) nzchar(layer$name), layers)
  names_with <- function(aesthetic) {
    unique(vapply(Filter(function(x) aesthetic %in% names(x$look), layers), `[[`, "", "name"))
  }
  # Legends with the same entries are merged, and then only one may set the look of the keys.
  keyed <- c("fill", if (!identical(names_with("colour"), names_with("fill"))) "colour")
  lapply(c("colour", "linetype", "shape", "fill"), function(aesthetic) {
    own <- Filter(function(layer) aesthetic %in% names(layer$look), layers)
    names(own) <- vapply(own, `[[`, "", "name")
    if (length(own) == 0) {
      return(NULL)
    }
    # A line and its points may share a name. Each then gives the aesthetic that the other lacks.
    limits <- unique(names(own))
    is_blank <- vapply(own, function(layer) layer$look[[aesthetic]] %in% c(NA, "blank"), TRUE)
    own <- own[order(is_blank)][limits]
    keys <- list(alpha = vapply(own, `[[`, 0, "opacity"), size = 2.5)
    across <- max(2, 70 %/% (max(nchar(limits)) + 6))
    ggplot2::scale_discrete_manual(
      aesthetic,
      name = NULL, values = sapply(own, function(layer) layer$look[[aesthetic]]), limits = limits,
      guide = ggplot2::guide_legend(
        override.aes = if (aesthetic %in% keyed) keys else list(),
        nrow = max(min(length(own), 4), ceiling(length(own) / across))
      )
    )
  })
}

# Facets share one scale, but an axis may be logarithmic in one panel alone. The scale asks for each
# panel's breaks by its limits, and for the labels by those breaks.
own_ticks <- function(ranges, ticks) {
  ticks <- lapply(ticks, function(x) list(at = x$at, labels = plain_marks(x$labels)))
  if (length(unique(ranges)) == 1) {
    return(ticks[[1]])
  }
  list(
    breaks = function(limits) {
      ticks[[which.min(vapply(ranges, function(x) sum(abs(range(x) - range(limits))), 0))]]$at
    },
    labels = function(breaks) {
      is_own <- function(x) {
        length(x$at) == length(breaks) && all(abs(x$at - breaks) < 1e-9, na.rm = TRUE)
      }
      Find(is_own, ticks)$labels
    }
  )
}

top_axis <- function(axis) {
  if (length(axis$ticks$at) > 0) {
    ggplot2::dup_axis(name = axis$title, breaks = axis$ticks$at, labels = axis$ticks$labels)
  }
}

# What all panels share goes on the axes, and the rest into each panel's heading.
panel_layout <- function(panels, columns) {
  field <- function(axis, name) lapply(panels, function(panel) panel[[axis]][[name]])
  shared <- function(axis, name) length(unique(field(axis, name))) == 1
  headings <- vapply(panels, `[[`, "", "title")
  parts <- list()
  for (axis in c("y", "x")) {
    titles <- unlist(field(axis, "title"))
    one_title <- length(unique(titles[nzchar(titles)])) == 1 && (axis == "x" || all(nzchar(titles)))
    if (!one_title) headings <- trimws(paste(headings, titles, sep = "\n"))
    options <- list(name = if (one_title) max(titles), expand = c(0.01, 0))
    options[c("breaks", "labels")] <- own_ticks(field(axis, "range"), field(axis, "ticks"))
    if (axis == "x") options$sec.axis <- top_axis(panels[[1]]$top)
    if (axis == "y" && diff(panels[[1]]$y$range) < 0) options$trans <- "reverse"
    scale <- if (axis == "x") ggplot2::scale_x_continuous else ggplot2::scale_y_continuous
    parts[[axis]] <- do.call(scale, options)
  }
  corners <- data.frame(
    x = unlist(field("x", "range")), y = unlist(field("y", "range")),
    panel = rep(seq_along(panels), each = 2)
  )
  free <- !c(shared("x", "range"), shared("y", "range"))
  c(parts, ggplot2::geom_blank(ggplot2::aes(.data$x, .data$y), corners), ggplot2::facet_wrap(
    ~panel,
    ncol = columns, scales = c("fixed", "free_x", "free_y", "free")[1 + sum(free * 1:2)],
    labeller = function(labels) list(headings[labels$panel])
  ))
}
