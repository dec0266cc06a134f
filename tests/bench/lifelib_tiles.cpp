// Runs lifelib's tile engine and prints the population.
// Usage: lifelib_tiles RULE GENERATIONS FILE TORUS_SIDE, where a side of 0 is the plane.
#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

template <typename Universe>
void run(char** arguments) {
    std::ifstream file(arguments[3]);
    std::string body;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') body += line;
    }
    int side = std::stoi(arguments[4]);
    Universe universe(side, side);
    auto planes = apg::rle2vec(body);
    universe.insertPattern(planes);
    universe.advance(apg::rule2int(arguments[1]), 0, std::stoull(arguments[2]));
    std::cout << universe.totalPopulation() << std::endl;
}

int main(int, char** arguments) {
    // Its fastest tiles take only outer-totalistic rules.
    if (std::string(arguments[1]).find_first_not_of("bs012345678") == std::string::npos) {
        run<apg::upattern<apg::VTile28, 28>>(arguments);
    } else {
        run<apg::upattern<apg::UTile<1, 1>, 16>>(arguments);
    }
}
