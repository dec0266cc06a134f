// Runs lifelib's tile engine and prints the population: lifelib_tiles RULE GENERATIONS FILE TORUS_SIDE
// A side of 0 is the plane.
#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

int main(int, char** arguments) {
    std::ifstream file(arguments[3]);
    std::string body;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') body += line;
    }
    int side = std::stoi(arguments[4]);
    apg::upattern<apg::VTile28, 28> universe(side, side);
    auto planes = apg::rle2vec(body);
    universe.insertPattern(planes);
    universe.advance(apg::rule2int(arguments[1]), 0, std::stoull(arguments[2]));
    std::cout << universe.totalPopulation() << std::endl;
}
