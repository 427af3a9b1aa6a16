#ifndef POLYRULES_SERVER_CLI_ADVICE_FIGURES_H_
#define POLYRULES_SERVER_CLI_ADVICE_FIGURES_H_

#include <cstddef>
#include <string>
#include <vector>

#include "polyrules/v1/advice.pb.h"
#include "server/cli/text.h"

namespace polyrules::cli {

// How the advisers' reports write their numbers.

// "12.5%". Only what is impossible is "0", and only what is certain "100%".
std::string Percentage(double chance);

// As Percentage, after a "~" if it was sampled.
std::string Percentage(const v1::Figure& figure);

// With all the digits that a CSV needs.
std::string Precise(double number);

// The cells value, exact, low and high.
Row FigureCells(const v1::Figure& figure);

// The cells must be safe already.
std::string CsvLine(const Row& cells);

// How many of `count` rows a table shows, and the line that owns up to the rest.
int RowsShown(int count, size_t most_rows);
std::string RowsLeftOut(int count, size_t most_rows);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_ADVICE_FIGURES_H_
