// Prints lifelib's apgcode for each one-line RLE of a file: lifelib_apgcodes FILE
#include <fstream>
#include <iostream>
#include <string>

#include "pattern2.h"

int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    apg::lifetree<uint32_t, 1> tree(1000);
    for (std::string line; std::getline(file, line);) {
        if (line[0] != 'x') std::cout << apg::pattern(&tree, line, "b3s23").apgcode() << '\n';
    }
}
