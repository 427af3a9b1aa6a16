cmake_minimum_required(VERSION 3.25)
project(bot LANGUAGES CXX)

find_package(polyrules 0.2 REQUIRED)

add_executable(bot bot.cc)
target_link_libraries(bot PRIVATE polyrules::polyrules)
