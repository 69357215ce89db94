# Saves the study tables of examples/ as the R package's data sets. Run from the project's root.
reviews <- c("fever", "centor", "phq9", "mammography", "simulated_cutoffs", "simulated_network")
for (name in reviews) {
  path <- file.path("examples", paste0(chartr("_", "-", name), ".csv"))
  table <- read.csv(path, encoding = "UTF-8")
  # R CMD check wants data in ASCII.
  table$study <- gsub("\u00e4", "a", table$study)
  assign(name, table)
  save(list = name, file = file.path("bindings/r/data", paste0(name, ".rda")), version = 2)
}
