// Tokens, certificates and keys, from their files. An error names the file, and never shows a
// secret.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace polyrules::rpc {

// One a line. Blank lines and those that start with # are skipped. There is at least one.
absl::StatusOr<std::vector<std::string>> ReadTokens(const std::string& path);

// Both are empty if neither file is named.
struct TlsIdentity {
  std::string certificate;
  std::string key;
};

absl::StatusOr<TlsIdentity> ReadTlsIdentity(const std::string& certificate_path,
                                            const std::string& key_path);

// Empty if no file is named.
absl::StatusOr<std::string> ReadCertificates(const std::string& path);

// Checks bearer tokens.
class TokenAuthenticator {
 public:
  // With no tokens, every call passes.
  explicit TokenAuthenticator(const std::vector<std::string>& tokens);

  bool is_open() const { return digests_.empty(); }
  size_t tokens() const { return digests_.size(); }
  // Takes the header "authorization". The time taken tells nothing about any token, not even its
  // length.
  absl::Status Check(std::optional<std::string_view> authorization) const;
  // Likewise. Which of the tokens it holds, from 1, or else 0.
  size_t Identify(std::optional<std::string_view> authorization) const;

 private:
  using Digest = std::array<unsigned char, 32>;
  static Digest DigestOf(std::string_view token);

  std::vector<Digest> digests_;
};

}  // namespace polyrules::rpc
