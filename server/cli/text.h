#ifndef POLYRULES_SERVER_CLI_TEXT_H_
#define POLYRULES_SERVER_CLI_TEXT_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "polyrules/v1/analysis.pb.h"

// Small pieces of terminal output.
namespace polyrules::cli {

// With every control character but the newline escaped.
std::string Printable(std::string_view text);

// "1,234,567".
std::string WithCommas(uint64_t number);

// "1 trial", "2,000 trials".
std::string CountOf(uint64_t count, std::string_view noun);

// "potions of healing", "elven daggers".
std::string Plural(std::string_view noun);

// "NetHack 3.6.7, seed 5".
std::string GameAndSeed(const v1::Provenance& provenance);

// Quoted if need be, and never a formula.
std::string CsvCell(std::string text);

// For a share from 0 to 1.
std::string Bar(double share);

// A paragraph that lists them, if there are any.
std::string Assumed(const std::vector<std::string>& assumptions);

using Row = std::vector<std::string>;

// Lines with the cells lined up. `alignment` has an 'l' or an 'r' for each column.
std::string Columns(const std::vector<Row>& rows, std::string_view alignment);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_TEXT_H_
