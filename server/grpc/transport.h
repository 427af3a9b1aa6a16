// What gRPC's clients and servers share.

#pragma once

namespace polyrules::rpc {

// ListTallies names the server's limit on trials in this trailer, so that a client that splits a
// run into chunks can know at once that the whole is too long.
inline constexpr char kMostTrialsTrailer[] = "polyrules-max-trials";

// For a process that does nothing but serve.
void TuneForServing();

// gRPC logs failures that it also returns, at great length, and protobuf logs each message with bad
// UTF-8. GRPC_VERBOSITY brings gRPC's log back.
void SilenceLibraryLogs();

}  // namespace polyrules::rpc
