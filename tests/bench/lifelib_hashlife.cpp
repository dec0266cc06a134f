// Advances a macrocell file with lifelib's HashLife and prints the population modulo a prime.
// Usage: lifelib_hashlife FILE LOG2_GENERATIONS PRIME
#include <cstdlib>
#include <iostream>

#include "pattern2.h"

int main(int, char** argv) {
    apg::lifetree<uint32_t, 1> tree(4000);
    apg::pattern start(&tree, std::string(argv[1]));
    apg::pattern end = start.advance2(1, std::atoi(argv[2]));
    std::cout << end.popcount(std::atoi(argv[3])) << std::endl;
    std::_Exit(0);
}
