# Prints the CPU seconds of one call. Usage: Rscript package.R COMMAND INPUT OUTPUT NAME=VALUE...
words <- commandArgs(trailingOnly = TRUE)
options <- lapply(sub("^[^=]*=", "", words[-(1:3)]), function(x) if (x == "true") TRUE else x)
names(options) <- chartr("-", "_", sub("=.*", "", words[-(1:3)]))
call <- function() {
  command <- getExportedValue("metabenefit", words[1])
  arguments <- c(words[2], if (words[1] == "report") words[3], options)
  result <- suppressMessages(do.call(command, arguments))
  if (words[1] != "report") as.data.frame(result)
}
invisible(suppressMessages(metabenefit::benefit("examples/centor.csv", ess = 100)))
cat(sum(system.time(call())[c("user.self", "sys.self")]))
