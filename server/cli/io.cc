#include "server/cli/io.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/catalog/names.h"
#include "server/api/encoding.h"
#include "server/api/json/scenario_file.h"

namespace polyrules::cli {
namespace {

// Stops soon after `most` bytes, so that an endless input is refused like any other long one.
absl::StatusOr<std::string> ReadBytes(const std::string& path, size_t most) {
  FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return absl::NotFoundError(std::strerror(errno));
  const absl::Cleanup close = [file] {
    if (file != stdin) std::fclose(file);
  };
  std::string bytes;
  std::array<char, 65536> block;
  while (bytes.size() <= most && std::feof(file) == 0) {
    const size_t size = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) return absl::InvalidArgumentError(std::strerror(errno));
    bytes.append(block.data(), size);
  }
  return bytes;
}

absl::StatusOr<std::string> ReadRequestBytes(const std::string& path, const api::Limits& limits) {
  return ReadBytes(path, (limits.request_bytes + 1) * api::kWidestEncoding);
}

}  // namespace

absl::Status InFile(const std::string& path, const absl::Status& status) {
  if (status.ok()) return absl::OkStatus();
  return {status.code(),
          absl::StrCat(path == "-" ? "standard input" : path, ": ", status.message())};
}

absl::StatusOr<std::string> ReadText(const std::string& path, const api::Limits& limits) {
  const absl::StatusOr<std::string> bytes = ReadRequestBytes(path, limits);
  if (!bytes.ok()) return InFile(path, bytes.status());
  return api::ToUtf8(*bytes);
}

absl::Status ReadScenarioFile(const std::string& path, const api::Limits& limits,
                              v1::Scenario& scenario) {
  const absl::StatusOr<std::string> bytes = ReadRequestBytes(path, limits);
  return InFile(path,
                bytes.ok() ? api::ReadScenarioFile(*bytes, scenario, limits) : bytes.status());
}

absl::Status Print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return absl::DataLossError(absl::StrCat("can't write the output: ", std::strerror(errno)));
}

void PrintError(std::string_view message) {
  const std::string line = Printable(message);
  std::fprintf(stderr, "polyrules: %s\n", line.c_str());
}

}  // namespace polyrules::cli
