// Times one of lifelib's engines on a macrocell file, through its public headers.
//
// Usage: lifelib-timer tile28|tile44|hash|stream FILE.mc GENERATIONS
// Prints "loaded", then the stepping time in seconds and the population modulo 2^30 + 3.

#include <chrono>
#include <iostream>
#include <string>

#include "pattern2.h"
#include "streamlife.h"
#include "upattern.h"

constexpr uint64_t MEMORY_MIB = 4000;
constexpr uint32_t MODULUS = (1u << 30) + 3;

template <typename Step> void print_time(Step step) {
    std::cout << "loaded" << std::endl;
    const auto start = std::chrono::steady_clock::now();
    step();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::cout << "seconds " << taken.count() << std::endl;
}

template <typename Tiles> void run_tiles(const std::string &file, uint64_t generations) {
    Tiles tiles;
    {
        apg::lifetree<uint32_t, 1> tree(MEMORY_MIB);
        std::vector<apg::bitworld> planes;
        planes.push_back(apg::pattern(&tree, file).flatlayer(0));
        tiles.insertPattern(planes);
    }
    print_time([&] { tiles.advance(0, 0, generations); });
    std::cout << "population " << tiles.totalPopulation() % MODULUS << std::endl;
}

template <typename Tree> void run_tree(const std::string &file, uint64_t generations) {
    Tree tree(MEMORY_MIB);
    apg::pattern cells(&tree, file);
    print_time([&] { cells = cells.advance("b3s23", generations); });
    std::cout << "population " << cells.popcount(MODULUS) << std::endl;
}

int main(int count, char **arguments) {
    if (count != 4) {
        return 2;
    }
    const std::string engine = arguments[1], file = arguments[2];
    const uint64_t generations = std::stoull(arguments[3]);
    if (engine == "tile28") {
        run_tiles<apg::upattern<apg::VTile28, 28, 28>>(file, generations);
#ifdef __AVX512F__
    } else if (engine == "tile44") {
        run_tiles<apg::upattern<apg::VTile44, 28, 44>>(file, generations);
#endif
    } else if (engine == "hash") {
        run_tree<apg::lifetree<uint32_t, 1>>(file, generations);
    } else if (engine == "stream") {
        run_tree<apg::streamtree<uint32_t, 1>>(file, generations);
    } else {
        return 2;
    }
}
