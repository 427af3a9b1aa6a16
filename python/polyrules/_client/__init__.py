"""The gRPC client behind `connect`. Importing `connection` imports grpc, which is slow."""
