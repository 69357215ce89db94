add_library(metabenefit_calibration STATIC calibration.cpp cohort.cpp cutoff_calibration.cpp cutoff_reviews.cpp
  network_calibration.cpp network_reviews.cpp ranks.cpp reference_calibration.cpp rival_models.cpp)
target_include_directories(metabenefit_calibration PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(metabenefit_calibration PUBLIC metabenefit::metabenefit metabenefit_headers)

add_executable(metabenefit_checks EXCLUDE_FROM_ALL main.cpp centre_worlds.cpp centres.cpp coverage.cpp
  cutoff_truth.cpp follow_up.cpp risk_groups.cpp network_truth.cpp paired.cpp published.cpp reviews.cpp several_tests.cpp
  reference_truth.cpp single_centre.cpp subgroups.cpp utility.cpp)
target_link_libraries(metabenefit_checks PRIVATE metabenefit_calibration)
