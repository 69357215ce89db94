library(testthat)
library(metabenefit)

test_check("metabenefit")
