// Usage: example examples/fever.csv
#include <fstream>
#include <iostream>
#include <metabenefit/benefit.hpp>
#include <metabenefit/input.hpp>
#include <sstream>

int main(int argc, char** argv) try {
  std::ostringstream text;
  text << std::ifstream(argc > 1 ? argv[1] : "").rdbuf();
  const metabenefit::BenefitResult result = metabenefit::benefit(
      metabenefit::read_evidence(text.str()), {.thresholds = {0.2, 0.5}, .ess = 2000});
  if (!result.converged()) return 3;
  for (const metabenefit::Benefit& point : result.fits[0].outlooks[0].new_setting.curve) {
    std::cout << "P(useful) at " << point.threshold << ": " << point.p_useful.value << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
