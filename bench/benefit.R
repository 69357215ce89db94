# The trivariate model's effective draws per CPU-second.
source("bench/rates.R")

sets <- data.frame(
  data = c("fever", "Centor", "mammography", "200 simulated studies"),
  path = c(sprintf("examples/%s.csv", c("fever", "centor", "mammography")), simulated_file(200)),
  ess = c(50000, 50000, 50000, 5000),
  iterations = c(20000, 20000, 20000, 3000)
)

if (nzchar(other_program)) {
  print_beside_build(sets)
} else {
  source("bench/benefit-peers.R")
}
