# Times lm, leaps and quantreg on a table in memory: Rscript linear-fits.R TABLE RESPONSE TERMS CANDIDATES
suppressMessages({ library(leaps); library(quantreg) })
arguments <- commandArgs(trailingOnly = TRUE)
data <- na.omit(read.csv(arguments[1]))
if ("censored" %in% names(data)) data <- data[data$censored == 0, ]
model <- as.formula(paste(arguments[2], "~", arguments[3]))
x <- model.matrix(model, data)
candidates <- model.matrix(as.formula(paste("~", arguments[4])), data)[, -1]
y <- model.response(model.frame(model, data))

median_ms <- function(work) {
  once <- function() { start <- Sys.time(); suppressWarnings(work()); 1000 * as.numeric(Sys.time() - start, units = "secs") }
  median(replicate(if (once() > 300) 3 else 11, once()))
}

# leaps and quantreg are given ready matrices, which spares them the formula that Ebb's side works through.
methods <- c("fn", "pfn", if (nrow(x) < 10000) "br")
fits <- sapply(methods, function(method) median_ms(function() rq.fit(x, y, tau = 0.9, method = method)))
fastest <- names(which.min(fits))
residuals <- suppressWarnings(rq.fit(x, y, tau = 0.9, method = "fn"))$residuals
subsets <- function() regsubsets(candidates, y, nvmax = ncol(candidates))
cat(sprintf(
  '{"lm": %f, "leaps": %f, "rss": [%s], "rq": %f, "method": "%s", "summary": %f, "loss": %.15g}\n',
  median_ms(function() summary(lm(model, data))),
  median_ms(subsets),
  paste(sprintf("%.15g", summary(subsets())$rss), collapse = ","),
  min(fits),
  fastest,
  median_ms(function() summary(rq(model, 0.9, data, method = fastest), se = "nid")),
  sum(residuals * (0.9 - (residuals < 0)))
))
