// Times lifelib's tile engines as they merely step soups, through its public headers.
//
// Reads one soup a line: its generations, then its 16 rows, lowest bit leftmost.
// Prints for each engine the seconds taken and the sum of the final populations.

#include <chrono>
#include <iostream>
#include <vector>

#include "upattern.h"

struct Soup {
    uint64_t generations;
    std::vector<apg::bitworld> planes{1};
};

template <typename Tiles> void step_all(std::vector<Soup> &soups) {
    std::chrono::duration<double> taken{0};
    uint64_t population = 0;
    for (Soup &soup : soups) {
        Tiles tiles;
        tiles.insertPattern(soup.planes);
        const auto start = std::chrono::steady_clock::now();
        tiles.advance(0, 0, soup.generations);
        taken += std::chrono::steady_clock::now() - start;
        population += tiles.totalPopulation();
    }
    std::cout << taken.count() << " " << population << std::endl;
}

int main() {
    std::vector<Soup> soups;
    for (Soup soup; std::cin >> soup.generations; soup = Soup()) {
        for (int y = 0; y < 16; y++) {
            unsigned row;
            std::cin >> row;
            for (int x = 0; x < 16; x++) {
                soup.planes[0].setcell(x, y, row >> x & 1);
            }
        }
        soups.push_back(soup);
    }
    step_all<apg::upattern<apg::VTile28, 28, 28>>(soups);
#ifdef __AVX512F__
    step_all<apg::upattern<apg::VTile44, 28, 44>>(soups);
#endif
}
