#pragma once

#include <R_ext/Rdynload.h>

#include <cpp11.hpp>
#include <functional>
#include <map>
#include <string>

// Parts of a result that are made when first asked for, or when R saves the result.
namespace metabenefit {

using PartMakers = std::map<std::string, std::function<cpp11::sexp()>>;

cpp11::sexp hold(PartMakers makers);
/// NULL if there is no such part.
SEXP held_part(SEXP held, const std::string& name);

void register_holder(DllInfo* library);

}  // namespace metabenefit
