# Times gamlss with its default settings. Arguments: a CSV file, the response, its terms, the runs, and tasks such as GG:2,
# where the number counts the parameters that have the terms.
suppressMessages(library(gamlss))
arguments <- commandArgs(trailingOnly = TRUE)
terms <- as.formula(paste("~", arguments[3]))
formula <- as.formula(paste(arguments[2], "~", arguments[3]))
rows <- na.omit(read.csv(arguments[1])[all.vars(formula)])
results <- sapply(arguments[-(1:4)], function(task) {
  parts <- strsplit(task, ":")[[1]]
  depth <- as.integer(parts[2])
  seconds <- numeric()
  for (run in seq_len(as.integer(arguments[4]))) {
    used <- system.time(fit <- suppressWarnings(gamlss(formula,
      sigma.formula = if (depth > 1) terms else ~1, nu.formula = if (depth > 2) terms else ~1,
      family = parts[1], data = rows, trace = FALSE
    )))
    seconds <- c(seconds, used[[1]] + used[[2]])
  }
  sprintf('"%s": {"ms": %f, "deviance": %f}', task, 1000 * median(seconds), deviance(fit))
})
cat("{", paste(results, collapse = ", "), "}\n")
