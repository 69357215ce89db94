# Writes metabenefit.1 from the help of PROGRAM.
function(add_help title)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "-" "\\-" escaped "${help}")
  file(APPEND metabenefit.1 ".SH ${title}\n.nf\n${escaped}.fi\n")
  set(help "${help}" PARENT_SCOPE)
endfunction()

file(WRITE metabenefit.1 ".TH METABENEFIT 1 \"\" \"metabenefit ${VERSION}\"\n.SH NAME\n"
  "metabenefit \\- net-benefit and tailored meta-analysis of diagnostic tests and risk models\n")
add_help(DESCRIPTION)
string(REGEX MATCHALL "\n  [a-z]+  " commands "${help}")
foreach(command ${commands})
  string(STRIP ${command} command)
  string(TOUPPER ${command} title)
  add_help(${title} ${command})
endforeach()
