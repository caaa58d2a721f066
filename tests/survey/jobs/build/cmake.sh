# packages: cmake make
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(words NONE)
file(SHA256 words.txt digest)
message(STATUS ${digest})
enable_testing()
add_test(NAME primes COMMAND ${CMAKE_SOURCE_DIR}/primes)
END
checked cmake -B build
checked ctest --test-dir build | grep passed
