# A project of its own that asks gemmlogic what a change of logic does.
cmake_minimum_required(VERSION 3.25)
project(list_changes LANGUAGES CXX)

find_package(gemmlogic 0.1 REQUIRED COMPONENTS analysis)
add_executable(list_changes list_changes.cc)
target_link_libraries(list_changes PRIVATE gemmlogic::analysis)
