#include "held.hpp"

#include <R_ext/Altrep.h>

#include <cpp11/declarations.hpp>

// A holder is an empty vector of a class of our own, since only such a class is told when R saves
// it. Its data are a pointer to the makers, and an environment of the parts made so far.
namespace metabenefit {
namespace {

using Makers = cpp11::external_pointer<PartMakers>;

R_altrep_class_t& holder_class() {
  static R_altrep_class_t holder;
  return holder;
}

SEXP all_parts(SEXP held) {
  BEGIN_CPP11
  if (R_altrep_data1(held) != R_NilValue) {
    for (const auto& [name, make] : *Makers(R_altrep_data1(held))) held_part(held, name);
  }
  return R_altrep_data2(held);
  END_CPP11
}

}  // namespace

cpp11::sexp hold(PartMakers makers) {
  const Makers pointer(new PartMakers(std::move(makers)));
  const cpp11::sexp made = cpp11::safe[R_NewEnv](R_EmptyEnv, FALSE, 0);
  return cpp11::safe[R_new_altrep](holder_class(), pointer, made);
}

SEXP held_part(SEXP held, const std::string& name) {
  if (ALTREP(held) == 0 || R_altrep_inherits(held, holder_class()) == FALSE) return R_NilValue;
  const cpp11::environment made(R_altrep_data2(held));
  if (!made.exists(name)) {
    if (R_altrep_data1(held) == R_NilValue) return R_NilValue;
    const Makers makers(R_altrep_data1(held));
    if (!makers->contains(name)) return R_NilValue;
    made[name] = makers->at(name)();
  }
  return made[name];
}

void register_holder(DllInfo* library) {
  const R_altrep_class_t holder = holder_class() =
      R_make_altraw_class("held", "metabenefit", library);
  R_set_altrep_Length_method(holder, [](SEXP /*held*/) -> R_xlen_t { return 0; });
  R_set_altvec_Dataptr_method(
      holder, [](SEXP /*held*/, Rboolean /*writable*/) -> void* { return &holder_class(); });
  R_set_altrep_Duplicate_method(holder, [](SEXP held, Rboolean /*deep*/) {
    return R_new_altrep(holder_class(), R_altrep_data1(held), R_altrep_data2(held));
  });
  R_set_altrep_Serialized_state_method(holder, all_parts);
  R_set_altrep_Unserialize_method(holder, [](SEXP /*of_class*/, SEXP made) {
    return R_new_altrep(holder_class(), R_NilValue, made);
  });
}

}  // namespace metabenefit
