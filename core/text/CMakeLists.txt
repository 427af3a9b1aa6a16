polyrules_library(
  polyrules_text
  SOURCES answer.cc
          dump_log.cc
          english.cc
          frame.cc
          inventory.cc
          lexicon.cc
          phrase.cc
          print_item.cc
          remarks.cc
  DEPS polyrules_state absl::statusor)
polyrules_test(inventory_test SOURCES inventory_test.cc DEPS polyrules_text)
