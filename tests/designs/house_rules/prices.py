"""The X-wing's total under other prices.

In the worked example, Independent systems are 110,449⅚ and Dependent systems are 36,625 for each 50,000 of those. With
1,000 for the pilot and 5/600 more for a week's consumables, the total is (Independent × 1.7325 + 1,000) × 605/600.
"""

CORE = 193_957
# Lasers at 2,000 a die: 9 dice × 1,000 more, doubled on a starfighter, make Independent 128,449⅚.
DEAR_LASER = 225_402
# Hull at 5,000 a die: 4 dice × 1,000 more, halved on a starfighter, make the 1.7325 into 1.7725.
DEAR_HULL = 198_412
BOTH_DEAR = 230_583
# An accessory at 10,000, doubled, makes Independent 130,449⅚.
CLOAKED = 228_896
