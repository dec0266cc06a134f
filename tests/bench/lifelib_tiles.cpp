// Runs lifelib's tile engine and prints the population: lifelib_tiles RULE GENERATIONS FILE
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "upattern.h"

int main(int, char** arguments) {
    std::stringstream text;
    text << std::ifstream(arguments[3]).rdbuf();
    apg::upattern<apg::VTile28, 28> universe;
    universe.insertPattern(apg::rle2vec(text.str()));
    universe.advance(apg::rule2int(arguments[1]), 0, std::stoull(arguments[2]));
    std::cout << universe.totalPopulation() << std::endl;
}
