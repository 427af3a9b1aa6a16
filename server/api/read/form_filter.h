#pragma once

#include <set>
#include <string>

#include "core/state/world.h"
#include "polyrules/v1/advice.pb.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

// Which forms a request wants, and in what order.
class FormFilter {
 public:
  // The request must outlive it. Its faults go to `check`.
  FormFilter(const v1::FormsRequest& request, const World& start, Checker& check);

  bool Passes(const v1::FormAdvice& form) const;
  // Whether it would lead a ranking for a fight, though nobody should try it. A bound on failure
  // says that the caller wants to judge that.
  bool IsIllAdvised(const v1::FormAdvice& form) const;
  bool ComesBefore(const v1::FormAdvice& one, const v1::FormAdvice& other) const;

 private:
  const v1::FormsRequest& request_;
  std::set<int> features_;
  std::set<std::string> resistances_;
};

}  // namespace polyrules::api
