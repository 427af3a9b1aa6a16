find_package(ZLIB REQUIRED)
polyrules_library(polyrules_session SOURCES session.cc snapshot.cc DEPS polyrules_api ZLIB::ZLIB)
polyrules_test(session_test SOURCES session_test.cc DEPS polyrules_session)
