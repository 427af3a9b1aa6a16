#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "core/text/screen/screen.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"
#include "server/api/read/checker.h"
#include "server/api/read/notes.h"

// From pasted text to the fields of a scenario.
namespace polyrules::api {

struct Paste {
  std::string_view text;
  const Path& at;             // Of the text.
  const v1::Scenario& given;  // Its fields override the text's, and its own text isn't read.
  const v1::Scenario* before = nullptr;  // The same game earlier. It has no text.
};

// Puts the scenario into `notes.expanded`, and its items' lines into `notes.pasted`. An error in
// the text names the line.
absl::StatusOr<Screen> ReadPaste(const Paste& paste, const Limits& limits, Notes& notes);

// Adds an assumption for the skipped lines that may matter.
void NameSkippedLines(const Screen& screen, Notes& notes);

// The same as ReadPaste with a scenario's own text, for a request that plays it or asks advice on
// it. The text must then show something, and the notes name the lines that were skipped.
absl::Status ExpandText(const v1::Scenario& message, const Path& at, const Limits& limits,
                        Notes& notes);

}  // namespace polyrules::api
