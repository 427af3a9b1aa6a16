# Tests of the page, in a browser.
file(GLOB tests CONFIGURE_DEPENDS *_test.py)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  polyrules_script_test(web_${name} ${test})
endforeach()
