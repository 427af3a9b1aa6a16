#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/catalog/names.h"
#include "core/error_details.h"
#include "nlohmann/json.hpp"
#include "server/api/encoding.h"
#include "server/api/json/json.h"
#include "server/api/json/names.h"
#include "server/api/json/scalar.h"

namespace polyrules::api {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// "line 3, column 14" for a byte of UTF-8 text. Lines end in LF, CRLF or CR.
std::string LineAndColumn(std::string_view text, size_t offset) {
  size_t line = 1;
  size_t column = 1;
  char previous = 0;
  for (const char byte : text.substr(0, offset)) {
    const bool continues_character = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    if (byte == '\r' || byte == '\n') {
      if (byte == '\r' || previous != '\r') ++line;
      column = 1;
    } else if (!continues_character) {
      ++column;
    }
    previous = byte;
  }
  return absl::StrFormat("line %d, column %d", line, column);
}

// The parser's own account of a syntax error, without its position and its echo of raw input.
std::string SyntaxFault(std::string what, const std::string& token) {
  const std::string echo = absl::StrCat("; last read: '", token, "'");
  if (const size_t at = what.find(echo); at != std::string::npos) what.erase(at, echo.size());
  const size_t dash = what.find(" - ");
  // The one error that has no such dash.
  return dash == std::string::npos ? "the number is too large" : what.substr(dash + 3);
}

bool IsAfterTrailingComma(std::string_view text, size_t offset) {
  const size_t previous = text.substr(0, offset).find_last_not_of(" \t\r\n");
  return text.find_first_of("]}", offset) == offset && previous != std::string_view::npos &&
         text[previous] == ',';
}

// The rest of the line, which shows up what an editor hides, such as a curly quotation mark.
std::string Excerpt(std::string_view text, size_t offset) {
  constexpr size_t kLongest = 20;
  const std::string_view rest = Utf8Prefix(text.substr(offset), kLongest);
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  return line.empty() ? "" : ", at " + Quote(line);
}

// Fills a message from the parser's events. Nothing recurses, so depth can't exhaust the stack.
// After a bad value it only lets the parser run on, because a syntax error further down, such as a
// missing brace, is the likelier cause.
class MessageBuilder final : public nlohmann::json::json_sax_t {
 public:
  MessageBuilder(std::string_view text, Message& root) : text_(text), root_(root) {}

  const absl::Status& status() const { return status_; }

  bool null() override {
    if (!status_.ok()) return true;
    // A field that is null is absent.
    return frames_.empty() || frames_.back().in_list ? Unexpected("null") : true;
  }
  bool boolean(bool value) override { return Scalar(value ? "true" : "false"); }
  bool number_integer(int64_t value) override { return Scalar(absl::StrCat(value)); }
  bool number_unsigned(uint64_t value) override { return Scalar(absl::StrCat(value)); }
  bool number_float(double /*rounded*/, const std::string& text) override {
    return Scalar(text, Notation::kJson);
  }
  bool string(std::string& value) override {
    // A string stands for a message that can be given as text, such as an item or a goal.
    const auto* type =
        status_.ok() && TakesValue() ? frames_.back().field->message_type() : nullptr;
    if (type == nullptr || type->FindFieldByName("text") == nullptr) return Scalar(value);
    std::string field = "text";
    return start_object(1) && key(field) && Scalar(value) && end_object();
  }
  bool binary(nlohmann::json::binary_t& /*value*/) override { return false; }

  bool start_object(size_t /*size*/) override {
    if (!status_.ok()) return true;
    if (frames_.empty()) {
      frames_.push_back({.message = &root_});
      return true;
    }
    if (!TakesValue() || frames_.back().field->message_type() == nullptr) {
      return Unexpected("an object");
    }
    if (std::ssize(frames_) >= kMostJsonDepth) {
      const std::string field(frames_[0].field->name());
      status_ = WithDetails(
          LimitError("nesting", absl::StrFormat("%s: nesting is past the limit of %d objects",
                                                field, kMostJsonDepth)),
          {.field = field});
      return false;
    }
    Message* parent = frames_.back().message;
    const FieldDescriptor* field = frames_.back().field;
    const google::protobuf::Reflection& access = *parent->GetReflection();
    frames_.push_back({.message = field->is_repeated() ? access.AddMessage(parent, field)
                                                       : access.MutableMessage(parent, field)});
    return true;
  }

  bool key(std::string& name) override {
    if (!status_.ok()) return true;
    Frame& frame = frames_.back();
    frame.field = nullptr;
    const auto field = FindField(*frame.message->GetDescriptor(), name);
    if (!field.ok()) return Fail(field.status().message());
    frame.field = *field;
    if (std::ranges::find(frame.seen, *field) != frame.seen.end()) return Fail("given twice");
    frame.seen.push_back(*field);
    if (const auto* oneof = frame.field->real_containing_oneof()) {
      if (const FieldDescriptor* rival =
              frame.message->GetReflection()->GetOneofFieldDescriptor(*frame.message, oneof)) {
        return Fail(absl::StrCat("can't be in the same object as ", rival->name()));
      }
    }
    return true;
  }

  bool end_object() override {
    if (!status_.ok()) return true;
    frames_.pop_back();
    if (!frames_.empty()) ++frames_.back().index;
    return true;
  }

  bool start_array(size_t /*size*/) override {
    if (!status_.ok()) return true;
    if (frames_.empty() || TakesValue()) return Unexpected("a list");
    frames_.back().in_list = true;
    frames_.back().index = 0;
    return true;
  }

  bool end_array() override {
    if (status_.ok()) frames_.back().in_list = false;
    return true;
  }

  bool parse_error(size_t bytes_read, const std::string& token,
                   const nlohmann::json::exception& error) override {
    const size_t offset = std::min(bytes_read - 1, text_.size());
    status_ = absl::InvalidArgumentError(
        absl::StrCat(LineAndColumn(text_, offset), ": not valid JSON: ",
                     IsAfterTrailingComma(text_, offset) ? "remove the comma before this bracket"
                                                         : SyntaxFault(error.what(), token),
                     Excerpt(text_, offset)));
    return false;
  }

 private:
  // An object that is being read.
  struct Frame {
    Message* message = nullptr;
    const FieldDescriptor* field = nullptr;
    bool in_list = false;
    int index = 0;
    std::vector<const FieldDescriptor*> seen;
  };

  // Whether one value is due, rather than a list or the outermost object.
  bool TakesValue() const {
    return !frames_.empty() && (frames_.back().in_list || !frames_.back().field->is_repeated());
  }

  bool Scalar(const std::string& text, Notation notation = Notation::kTyped) {
    if (!status_.ok()) return true;
    if (!TakesValue()) return Unexpected(Quote(text));
    Frame& frame = frames_.back();
    const absl::Status stored = StoreScalar(text, notation, *frame.field, *frame.message);
    if (!stored.ok()) return Fail(stored.message());
    ++frame.index;
    return true;
  }

  bool Unexpected(const std::string& found) {
    const char* expected = "an object in { }";
    if (!frames_.empty() && !TakesValue()) {
      expected = "a list in [ ]";
    } else if (!frames_.empty() && frames_.back().field->message_type() == nullptr) {
      expected = "a single value";
    }
    return Fail(absl::StrCat("expected ", expected, ", not ", found));
  }

  bool Fail(absl::string_view cause) {
    std::string path;
    for (const Frame& frame : frames_) {
      if (frame.field == nullptr) break;
      absl::StrAppend(&path, path.empty() ? "" : ".", frame.field->name());
      if (frame.in_list) absl::StrAppend(&path, "[", frame.index, "]");
    }
    status_ = InvalidField(path, std::string(cause));
    return true;
  }

  std::string_view text_;
  Message& root_;
  std::vector<Frame> frames_;
  absl::Status status_;
};

absl::Status TooLarge(const Limits& limits) {
  return LimitError("request size",
                    absl::StrFormat("the text is past the limit on request size, which is %d bytes",
                                    limits.request_bytes));
}

}  // namespace

absl::Status ReadJson(std::string_view bytes, Message& out, const Limits& limits) {
  if (bytes.size() / kWidestEncoding > limits.request_bytes) return TooLarge(limits);
  const std::string text = ToUtf8(bytes);
  if (text.size() > limits.request_bytes) return TooLarge(limits);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    return absl::InvalidArgumentError("the text is empty; expected a JSON object in { }");
  }
  // The parser would take it for the end, and ignore the rest.
  if (const size_t zero = text.find('\0'); zero != std::string::npos) {
    return absl::InvalidArgumentError(LineAndColumn(text, zero) +
                                      ": not valid JSON: a zero byte; save the file as UTF-8");
  }

  const std::unique_ptr<Message> message(out.New());
  MessageBuilder builder(text, *message);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  if (builder.status().ok()) out.GetReflection()->Swap(&out, message.get());
  return builder.status();
}

}  // namespace polyrules::api
