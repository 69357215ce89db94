#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// What a front's libraries do for `read_file`. They unpack, parse and decode, and decide nothing.
namespace metabenefit::files {

inline constexpr std::size_t kBlockBytes = std::size_t{1} << 18U;

/// Gives `kBlockBytes` at each call, then the rest, and then nothing.
using Blocks = std::function<std::string()>;

Blocks blocks_of(std::string bytes);

/// Thrown where a library cannot make sense of a file. `read_file` words the message.
class Damaged : public std::runtime_error {
 public:
  Damaged() : std::runtime_error("damaged file") {}
};

/// A file within a zip archive.
struct ZipEntry {
  std::string name;
  std::uint64_t size = 0;  ///< Unpacked, as the archive declares it.
};

/// A match of ICU's detector, whose confidence runs from 0 to 100.
struct EncodingMatch {
  std::string name;
  int confidence = 0;
};

/// Turns the next piece of a text into UTF-8, or gives nothing if it is not valid.
using Decoder = std::function<std::optional<std::string>(std::string_view piece, bool is_last)>;

/// Names and values by turns, ending with a null pointer.
class Attributes {
 public:
  explicit Attributes(const char* const* pairs) : pairs_(pairs) {}
  /// Whatever its namespace prefix. Empty if absent.
  std::string_view operator[](std::string_view name) const;

 private:
  const char* const* pairs_;
};

/// Takes an XML document as it is parsed.
class XmlEvents {
 public:
  virtual ~XmlEvents() = default;
  virtual void open(std::string_view element, Attributes attributes) = 0;
  virtual void text(std::string_view piece) = 0;
  virtual void close(std::string_view element) = 0;
};

/// A value in a Stata or SPSS file. Text is in the file's own encoding.
struct Datum {
  enum class Kind { missing, number, text };
  Kind kind = Kind::missing;  ///< Also for a tagged or declared missing value.
  double number = 0;
  std::string_view text;
};

/// A column of a Stata or SPSS file.
struct Variable {
  std::string name;
  std::string format;  ///< Such as "%td" or "DATE11".
  std::string label_set;
};

/// What a Stata or SPSS file says about its values.
struct Dictionary {
  struct Label {
    std::string set;
    std::optional<double> number;  ///< The code, unless that is `text`.
    std::string text;
    std::string label;
  };

  std::size_t rows = 0;  ///< 0 if the file does not say.
  std::string encoding;  ///< Empty if the file does not say.
  std::vector<Variable> variables;
  std::vector<Label> labels;
  std::string weight;  ///< The variable by which SPSS weights the cases, if any.
};

/// Whose binary format a file has.
enum class DatasetFormat { stata, spss };

/// Takes the values of a data set, row after row.
using OnDatum = std::function<void(std::size_t column, const Datum& value)>;

/// A file as a front serves it. Its methods only unpack, parse and decode.
class File {
 public:
  virtual ~File() = default;

  /// Nothing for a pipe, whose blocks can be asked for only once.
  [[nodiscard]] virtual std::optional<std::uint64_t> size() const = 0;
  virtual Blocks blocks() = 0;

  virtual std::vector<ZipEntry> zip_entries() = 0;
  virtual Blocks unzip(const std::string& entry) = 0;

  /// The best first.
  virtual std::vector<EncodingMatch> match_encodings(std::string_view bytes) = 0;
  /// Empty if the encoding is not known.
  virtual Decoder decoder(const std::string& encoding) = 0;

  /// XML with a document type counts as damaged, since its entities could fill the memory.
  virtual void parse_xml(const Blocks& xml, XmlEvents& events) = 0;

  virtual Dictionary dictionary(DatasetFormat format) = 0;
  virtual void values(DatasetFormat format, const OnDatum& take) = 0;
};

/// For a front that cannot link Expat and ReadStat. It holds in memory what they would stream.
class FileWithStandIns : public File {
 public:
  void parse_xml(const Blocks& xml, XmlEvents& events) override;
  Dictionary dictionary(DatasetFormat format) override;
  void values(DatasetFormat format, const OnDatum& take) override;

  /// A zlib stream, which should unpack to `size` bytes.
  virtual std::string inflate(std::string_view packed, std::size_t size) = 0;
};

}  // namespace metabenefit::files
