"""The ten named styles, and where each one's cluster starts."""

from dataclasses import dataclass

# The article's examples describe careers as they stood when it was written.
EXAMPLES_AS_OF = "2022-03-01"

HIGH, LOW = (0.55, 1.0), (0.0, 0.45)
VERY_HIGH = (0.65, 1.0)
NOT_LOW, NOT_HIGH = (0.35, 1.0), (0.0, 0.7)
NOT_EXTREME = (0.0, 0.8)


@dataclass(frozen=True)
class Archetype:
    """One of the ten styles.

    `examples` are the article's three fighters, by id, since the mirror renames people.

    `sketch` is our reading of its description, in standard deviations from the average fighter. It stands
    in when a history has none of the examples.

    `defined_by` says where a fighter must rank, from 0 to 1, on the traits' MEASURES to fit the style.
    Each range is our reading of the article's description too.
    """

    short_name: str
    examples: dict[str, str]
    sketch: dict[str, float]
    defined_by: dict[str, tuple[float, float]]


ARCHETYPES = {
    "Chinny Grappler": Archetype(
        "Chinny\nGrappler",
        {
            "48d1f690b763934c": "Chael Sonnen",
            "fa6796c55d6c5440": "Curtis Blaydes",
            "621a6c59f88a44fe": "Matt Hughes",
        },
        {"control": 1.5, "takedowns": 1.5, "dropped": 1.5, "distance_share": -1},
        {"control": HIGH, "dropped": HIGH},
    ),
    "Glass Cannon": Archetype(
        "Glass\nCannon",
        {
            "b4ad3a06ee4d660c": "Alistair Overeem",
            "00e11b5c8b7bfeeb": "Luke Rockhold",
            "ad3f53c454cbbead": "Josh Barnett",
        },
        {"power": 1, "dropped": 1.5, "accuracy": 1.5},
        {"power": HIGH, "dropped": VERY_HIGH},
    ),
    "Grind It Out": Archetype(
        "Grind\nIt Out",
        {
            "c96d9178c9ed9e62": "Tim Elliott",
            "cb696ebfb6598724": "Aljamain Sterling",
            "84b3e7d38f2d2ec5": "Neil Magny",
        },
        {"taken_down": 1, "opponent_takedowns": 1, "volume": 0.5, "total_accuracy": 0.5},
        {"controlled": HIGH, "power": LOW, "landed": NOT_LOW, "control": NOT_LOW, "shots": NOT_LOW},
    ),
    "Head Hunting Wrestler": Archetype(
        "Head\nHunter",
        {
            "dd37fd509af89f15": "Josh Koscheck",
            "89a407032911e27e": "Brendan Schaub",
            "ee779c43a8926d52": "Rashad Evans",
        },
        {"head_share": 1.5, "accuracy": -1, "opponent_takedowns": -0.5, "volume": -0.5},
        {"head": HIGH, "controlled": LOW, "shots": NOT_LOW, "power": HIGH, "submissions": NOT_HIGH},
    ),
    "High Risk Sub Artist": Archetype(
        "Sub\nArtist",
        {
            "98c23cb6da5b3352": "Aleksei Oleinik",
            "6ac9bc2953c47345": "Gerald Meerschaert",
            "9e50097a89442158": "Mickey Gall",
        },
        {"taken_down": 1.5, "opponent_takedowns": 1.5, "volume": -1},
        {"submissions": VERY_HIGH, "controlled": HIGH},
    ),
    "Patient Power Puncher": Archetype(
        "Power\nPuncher",
        {
            "365fee2da473b177": "Anthony Johnson",
            "0ee783aa00e468f0": "Vitor Belfort",
            "8d03ce87ca14e778": "Francis Ngannou",
        },
        {"power": 2, "volume": -0.5},
        {"power": VERY_HIGH, "volume": LOW, "submissions": NOT_EXTREME},
    ),
    "Pressure Wrestler": Archetype(
        "Pressure\nWrestler",
        {
            "c58f51dedb310998": "Michael Chiesa",
            "d910665038efc639": "Carla Esparza",
            "2f732dd9210d301f": "Tito Ortiz",
        },
        {"control": 1.5, "takedowns": 1.5, "absorbed": -1, "distance_share": -1},
        {"control": HIGH, "shots": HIGH},
    ),
    "Stand and Bang": Archetype(
        "Stand\n& Bang",
        {
            "150ff4cc642270b9": "Max Holloway",
            "f0feeb2192937424": "Angela Hill",
            "751de04455cfaac0": "Calvin Kattar",
        },
        {"volume": 1.5, "absorbed": 1.5, "distance_share": 1, "takedowns": -0.5},
        {"volume": HIGH, "absorbed": HIGH, "shots": LOW, "control": NOT_HIGH, "controlled": NOT_HIGH},
    ),
    "Stick and Move": Archetype(
        "Stick\n& Move",
        {
            "e1147d3d2dabe1ce": "Robert Whittaker",
            "2b93ebd9f5417ad2": "Michael Bisping",
            "59279a7c978f7da0": "Al Iaquinta",
        },
        {"distance_share": 1, "accuracy": -1, "total_accuracy": -1, "opponent_takedowns": -1},
        {
            "distance": HIGH,
            "controlled": LOW,
            "control": LOW,
            "absorbed": NOT_HIGH,
            "shots": NOT_HIGH,
            "submissions": NOT_HIGH,
        },
    ),
    "Tactician": Archetype(
        "Tactician",
        {
            "132deb59abae64b1": "Valentina Shevchenko",
            "6506c1d34da9c013": "Georges St-Pierre",
            "08af939f41b5a57b": "Beneil Dariush",
        },
        {"absorbed": -1, "accuracy": 0.5, "opponent_takedowns": -1, "dropped": -0.5},
        {"absorbed": LOW, "controlled": LOW, "shots": NOT_EXTREME},
    ),
}
