# A figure with columns of text, which facets cannot hold, is drawn as the core laid it out.
plot_drawing <- function(drawing) {
  layers <- lapply(drawing$marks, function(marks) describe_layer(marks$layer, marks, 1))
  labels <- list2DF(drawing$labels)
  labels$text <- plain_marks(labels$text)
  ggplot2::ggplot() +
    lapply(Filter(function(layer) nrow(layer$data) > 0, layers), as_geom) +
    fitted_text(labels, drawing) +
    ggplot2::scale_y_reverse() +
    ggplot2::coord_cartesian(c(0, drawing$width), c(drawing$height, 0), expand = FALSE) +
    ggplot2::theme_void() +
    ggplot2::theme(plot.margin = ggplot2::margin(6, 6, 6, 6), plot.background = paper())
}

# ggplot2's text keeps its size on any device, so its columns would run together on a small one.
fitted_text <- function(labels, drawing) {
  geom <- ggplot2::ggproto(NULL, ggplot2::GeomText, draw_panel = function(data, ...) {
    text <- ggplot2::GeomText$draw_panel(data, ...)
    grid::gTree(
      text = text, inches = c(drawing$width, drawing$height) / 96, largest = drawing$scale,
      cl = "metabenefit_fitted_text"
    )
  })
  ggplot2::layer(
    geom, "identity", labels, ggplot2::aes(.data$x, .data$y, label = .data$text), "identity",
    params = list(
      size = millimetres(labels$size), hjust = labels$hjust, fontface = labels$face,
      angle = labels$angle, colour = labels$colour
    )
  )
}

makeContent.metabenefit_fitted_text <- function(x) { # nolint: object_name, object_length.
  whole <- grid::unit(1, "npc")
  room <- c(grid::convertWidth(whole, "in", TRUE), grid::convertHeight(whole, "in", TRUE))
  text <- x$text
  text$gp$cex <- min(room / x$inches, 1.2 * x$largest)
  grid::setChildren(x, grid::gList(text))
}
