#include "tables.hpp"

#ifdef METABENEFIT_LIBRARIES
#include "core/libraries/input_file.hpp"
#else
#include "served_file.hpp"
#endif

namespace metabenefit {
namespace {

using cpp11::as_cpp;

// Each column is a vector of doubles or of UTF-8 strings.
void read_frame(const cpp11::list& given, bool has_row_names, const std::string& name,
                RowSink& sink) {
  const auto rows = static_cast<std::size_t>(Rf_xlength(given[0]));
  std::vector<files::FrameColumn> columns;
  for (std::string& column_name : as_cpp<std::vector<std::string>>(given.names())) {
    SEXP values = given[static_cast<R_xlen_t>(columns.size())];
    files::FrameColumn& column = columns.emplace_back(files::FrameColumn{std::move(column_name)});
    column.is_row_names = has_row_names && columns.size() == 1;
    if (TYPEOF(values) == REALSXP) {
      column.numbers = {cpp11::safe[REAL_RO](values), rows};
      continue;
    }
    column.text = [cells = cpp11::safe[STRING_PTR_RO](values)](std::size_t row) {
      return std::string_view(cells[row] == NA_STRING ? "" : CHAR(cells[row]));
    };
  }
  files::read_frame(columns, rows, name, sink);
}

}  // namespace

void read_table(Analysis& analysis, const cpp11::list& table, const cpp11::list& services) {
  const auto name = as_cpp<std::string>(table["name"]);
  const auto deliver = [&](const files::FileOptions& options, RowSink& sink) -> std::string {
    if (Rf_isNull(table["path"]) != FALSE) {
      read_frame(table["columns"], as_cpp<bool>(table["has_row_names"]), name, sink);
      return {};
    }
    const std::string path = cpp11::safe[Rf_translateChar](STRING_ELT(table["path"], 0));
#ifdef METABENEFIT_LIBRARIES
    cli::read_path(path, name, options, false, sink);
#else
    ServedFile file(path, table["path"], services);
    files::read_file(file, name, options, sink);
#endif
    return as_cpp<std::string>(cpp11::function(services["checksum"])(table["path"]));
  };
  analysis.read(name, as_cpp<bool>(table["is_prior"]), cpp11::check_user_interrupt, deliver);
}

}  // namespace metabenefit
