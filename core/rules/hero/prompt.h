#pragma once

#include "core/rules/play.h"

namespace polyrules {

// How "what kind of monster?" ended.
struct PromptResult {
  enum class End : uint8_t {
    kSettled,  // On a species, or on none after a Doppelganger's failed attempt.
    kGaveUp,   // The last answer stands, if it named a species.
    kCancelled,
    kLycanthropy,  // A lycanthrope named the beast's family, or from a form its human self.
  };
  End end{};
  SpeciesId species{};
};

// How this hero is asked, if at all.
PromptWording WordingOfPrompt(const Hero& hero);

// Puts the action's answers to the prompt, for up to five tries.
PromptResult Prompt(Play& play);

}  // namespace polyrules
