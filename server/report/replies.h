// Each kind of reply, laid out.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "polyrules/v1/advice.pb.h"
#include "polyrules/v1/plan.pb.h"
#include "polyrules/v1/rules.pb.h"
#include "polyrules/v1/session.pb.h"
#include "polyrules/v1/trainer.pb.h"
#include "server/report/report.h"

namespace polyrules::report {

// For people.

// A tally with more values than `most_rows` has its numbers grouped into ranges, or its rarest
// names added up; 0 shows every value.
Report LayOut(const v1::SimulateResponse& reply, size_t most_rows);
Report LayOut(const v1::OddsResponse& odds, size_t most_rows);
// The story of a trial. Its request, if there is one, says what each action and monster was.
Report LayOut(const v1::ApplyResponse& reply, const v1::ApplyRequest* request);
Report LayOut(const v1::Step& step);
Report LayOut(const v1::PlanResponse& plan);
Report LayOut(const v1::FodderResponse& fodder);
Report LayOut(const v1::FormsResponse& forms);
Report LayOut(const v1::RiskResponse& risk);
Report LayOut(const v1::PetResponse& pet);
Report LayOut(const v1::ParseResponse& parsed);
Report LayOut(const v1::DealResponse& deal);
Report LayOut(const v1::GradeResponse& standing);
Report LayOut(const v1::ListRulesetsResponse& reply);
Report LayOut(const v1::ListTalliesResponse& reply);
Report LayOut(const v1::ListObjectsResponse& reply);
Report LayOut(const v1::ListSpeciesResponse& reply);

// Whichever of those suits the reply. `request` may be null.
Report LayOutAny(const google::protobuf::Message& reply, const google::protobuf::Message* request,
                 size_t most_rows);

// For a spreadsheet: a header, and rows with every digit.
std::vector<Row> Records(const v1::SimulateResponse& reply);
std::vector<Row> Records(const v1::OddsResponse& odds);
std::vector<Row> Records(const v1::PlanResponse& plan);
std::vector<Row> Records(const v1::FodderResponse& fodder);
std::vector<Row> Records(const v1::FormsResponse& forms);
std::vector<Row> Records(const v1::RiskResponse& risk);
std::vector<Row> Records(const v1::PetResponse& pet);
std::vector<Row> Records(const v1::ParseResponse& parsed);

// For a script, where that is plainer than the reply's own JSON.
std::string Json(const v1::SimulateResponse& reply, bool interrupted);
std::string Json(const v1::OddsResponse& odds);
std::string Json(const v1::ParseResponse& parsed);

}  // namespace polyrules::report
