/** The library's named patterns by kind, with the titles by which people know them. */
export const CLASSICS: Record<string, Record<string, string>> = {
  "Guns and puffers": {
    "gosper-gun": "Gosper glider gun",
    "simkin-gun": "Simkin glider gun",
    "puffer-train": "Puffer train",
  },
  Methuselahs: {
    "r-pentomino": "R-pentomino",
    acorn: "Acorn",
    diehard: "Diehard",
    rabbits: "Rabbits",
    lidka: "Lidka",
    thunderbird: "Thunderbird",
    "b-heptomino": "B-heptomino",
    "pi-heptomino": "Pi-heptomino",
  },
  Spaceships: {
    glider: "Glider",
    lwss: "LWSS",
    mwss: "MWSS",
    hwss: "HWSS",
    loafer: "Loafer",
    copperhead: "Copperhead",
  },
  Oscillators: {
    blinker: "Blinker",
    toad: "Toad",
    beacon: "Beacon",
    pulsar: "Pulsar",
    pentadecathlon: "Pentadecathlon",
    "queen-bee-shuttle": "Queen bee shuttle",
  },
  "Still lifes": {
    block: "Block",
    beehive: "Beehive",
    loaf: "Loaf",
    boat: "Boat",
    tub: "Tub",
    eater: "Eater",
  },
};
