#include "server/security/secrets.h"

#include <openssl/crypto.h>
#include <openssl/pem.h>
#include <openssl/sha.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "server/api/encoding.h"

namespace polyrules::rpc {
namespace {

constexpr size_t kLargestFile = 4 << 20;

absl::Status FileError(const std::string& path, const std::string& cause) {
  return absl::InvalidArgumentError(absl::StrCat(path, ": ", cause));
}

// As UTF-8, with LF for every line end.
absl::StatusOr<std::string> ReadText(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(kLargestFile, 0);
  if (!file || file.read(bytes.data(), kLargestFile).bad())
    return FileError(path, std::strerror(errno));
  if (!file.eof()) return FileError(path, "is too large");
  bytes.resize(file.gcount());
  return absl::StrReplaceAll(api::ToUtf8(bytes),
                             {{"\ufeff", ""}, {"\u00a0", " "}, {"\r\n", "\n"}, {"\r", "\n"}});
}

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <typename Object>
Owned<Object> FromPem(const std::string& pem,
                      Object* (*read)(BIO*, Object**, pem_password_cb*, void*),
                      void (*release)(Object*)) {
  const Owned<BIO> input(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all);
  // Without this, OpenSSL would ask for a password at the terminal.
  const auto no_password = [](char*, int, int, void*) { return -1; };
  return {read(input.get(), nullptr, no_password, nullptr), release};
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadTokens(const std::string& path) {
  const absl::StatusOr<std::string> text = ReadText(path);
  if (!text.ok()) return text.status();
  std::vector<std::string> tokens;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(*text, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line[0] == '#') continue;
    if (!std::ranges::all_of(line, absl::ascii_isgraph)) {
      return FileError(
          path, absl::StrCat("line ", number, ": a token is printable ASCII without spaces"));
    }
    tokens.emplace_back(line);
  }
  if (tokens.empty()) return FileError(path, "has no token");
  return tokens;
}

absl::StatusOr<std::string> ReadCertificates(const std::string& path) {
  if (path.empty()) return "";
  absl::StatusOr<std::string> pem = ReadText(path);
  if (pem.ok() && !FromPem(*pem, PEM_read_bio_X509, X509_free))
    return FileError(path, "has no certificate in PEM");
  return pem;
}

absl::StatusOr<TlsIdentity> ReadTlsIdentity(const std::string& certificate_path,
                                            const std::string& key_path) {
  if (certificate_path.empty() != key_path.empty())
    return absl::InvalidArgumentError("--tls-cert and --tls-key go together");
  if (key_path.empty()) return TlsIdentity{};
  const absl::StatusOr<std::string> certificate = ReadCertificates(certificate_path);
  if (!certificate.ok()) return certificate.status();
  const absl::StatusOr<std::string> key = ReadText(key_path);
  if (!key.ok()) return key.status();
  const Owned<EVP_PKEY> parsed = FromPem(*key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!parsed) return FileError(key_path, "has no private key in PEM without a password");
  if (X509_check_private_key(FromPem(*certificate, PEM_read_bio_X509, X509_free).get(),
                             parsed.get()) != 1) {
    return FileError(key_path, "isn't the key of " + certificate_path);
  }
  return TlsIdentity{*certificate, *key};
}

TokenAuthenticator::TokenAuthenticator(const std::vector<std::string>& tokens) {
  for (const std::string& token : tokens) digests_.push_back(DigestOf(token));
}

TokenAuthenticator::Digest TokenAuthenticator::DigestOf(std::string_view token) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

absl::Status TokenAuthenticator::Check(std::optional<std::string_view> authorization) const {
  if (is_open()) return absl::OkStatus();
  if (!authorization) return absl::UnauthenticatedError("the server needs a bearer token");
  return Identify(authorization) > 0 ? absl::OkStatus()
                                     : absl::UnauthenticatedError("the token is wrong");
}

size_t TokenAuthenticator::Identify(std::optional<std::string_view> authorization) const {
  constexpr absl::string_view kScheme = "Bearer ";
  if (!authorization ||
      !absl::StartsWithIgnoreCase({authorization->data(), authorization->size()}, kScheme))
    return 0;
  const Digest given = DigestOf(authorization->substr(kScheme.size()));
  size_t number = 0;
  for (size_t i = 0; i < digests_.size(); ++i) {
    if (CRYPTO_memcmp(digests_[i].data(), given.data(), given.size()) == 0) number = i + 1;
  }
  return number;
}

}  // namespace polyrules::rpc
